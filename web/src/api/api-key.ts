import { Store } from '../state/store.js';
import { storedValue } from '../state/stored-value.js';
import { drafts, outbox } from '../state/unsaved.js';

export const apiKey = storedValue('pentimento.key');

let inUse = apiKey.get();

/** The next key may be another user's, so nothing that was shown or typed under this one stays. */
function switchKey(): void {
  if (inUse !== null && inUse !== apiKey.get()) {
    drafts.set({});
    outbox.set({});
    location.reload();
  }
  inUse = apiKey.get();
}
apiKey.watch(switchKey);

export function setKey(key: string | null): void {
  apiKey.set(key);
  switchKey();
}

/** Set when the service wants a key, or another one. */
export const needsKey = new Store(false);
