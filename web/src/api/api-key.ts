import { remembered } from '../shell/remembered.js';

export const apiKey = remembered('pentimento.key');

/** Dispatches `refused` when the service wants a key, or another one. */
export const keyEvents = new EventTarget();
