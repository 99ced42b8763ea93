import { Store } from '../state/store.js';
import { storedValue } from '../state/stored-value.js';
import { drafts } from '../state/use-draft.js';

export const apiKey = storedValue('pentimento.key');

/** Reloading also drops the pictures and text that the key gave access to. */
export function forgetKey(): void {
  apiKey.set(null);
  drafts.set({});
  location.reload();
}

apiKey.watch(() => {
  if (apiKey.get() === null) location.reload();
});

/** Set when the service wants a key, or another one. */
export const needsKey = new Store(false);
