// What the browser keeps until the service has it. Both belong to the key that was in use.
import { storedJson } from './stored-value.js';

/** A request that sets a value, so that sending it twice does no harm. */
export interface Change {
  method: string;
  path: string;
  body: object;
}

/** By the ids of their runs, oldest first. */
export const outbox = storedJson<Record<string, Change | undefined>>('pentimento.outbox', {});

export const drafts = storedJson<Record<string, string | undefined>>('pentimento.drafts', {});
