import { localStorageValue } from '../shell/local-storage-value.js';

export const apiKey = localStorageValue('pentimento.key');

/** Reloading also drops the pictures and text that the key gave access to. */
export function forgetKey(): void {
  apiKey.set(null);
  location.reload();
}

apiKey.watch(() => {
  if (apiKey.get() === null) location.reload();
});

/** Dispatches `refused` when the service wants a key, or another one. */
export const keyEvents = new EventTarget();
