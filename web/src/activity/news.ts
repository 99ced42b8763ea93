import { Store } from '../state/store.js';

/** Rises whenever the library has changed, here or elsewhere. */
export const revision = new Store(0);

/**
 * When the page last heard that iterations which it may have read were changed, by
 * `performance.now()`. New iterations do not count, and nor do the actions in `mirrored`.
 */
export const revisedAt = new Store(0);

/** The ids of the actions that the page has applied to what it shows, without reading it again. */
export const mirrored = new Set<number | undefined>();

export const isOffline = new Store(false);

export function announceChange(): void {
  revision.set(revision.value + 1);
}
