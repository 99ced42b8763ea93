import { useEffect } from 'preact/hooks';
import { pause } from '../api/pause.js';
import { ACTIVITY, callApi, withQuery } from '../api/request.js';
import type { Action, Page } from '../api/types.js';
import { announceChange, isOffline, mirrored, revisedAt } from './news.js';
import { sendLeftOver } from './outbox.js';
import { inTurn } from './queue.js';

/** Less than the minute after which many proxies give up on a request. */
const WAIT_SECONDS = 25;
/** An import is many actions a second, and each makes the page read again what it shows. */
const REST_MS = 250;
const RETRY_MS = 2000;
const ONLY_ADDING = ['record', 'import'];

async function read(query: Record<string, number>, signal?: AbortSignal): Promise<Action[]> {
  return (await callApi<Page<Action>>(withQuery(ACTIVITY, query), { signal })).items;
}

function announce(isRevised: boolean): void {
  if (isRevised) revisedAt.set(performance.now());
  announceChange();
}

/**
 * Waits for the actions after one, and gives the id of the last. A hidden tab does not wait at the
 * service, because a browser has only six connections to it for all tabs together.
 */
async function follow(after: number): Promise<number> {
  const switching = new AbortController();
  const { signal } = switching;
  const switched = new Promise<Action[]>((resolve) => {
    document.addEventListener('visibilitychange', () => resolve([]), { signal });
  });
  const waiting = document.hidden ? [] : [read({ after, wait: WAIT_SECONDS }, signal)];
  const actions = await Promise.race([switched, ...waiting]).finally(() => switching.abort());
  if (actions.length === 0) return after;
  // The feed can tell of this page's own action before the reply that gives its id.
  await inTurn(() => pause(0));
  announce(actions.some(({ id, kind }) => !ONLY_ADDING.includes(kind) && !mirrored.has(id)));
  return actions.at(-1)?.id ?? after;
}

/** Follows the library's activity, so that whatever is shown stays fresh. */
export function useFeed(): void {
  useEffect(() => {
    const stopping = new AbortController();
    const isStopped = (): boolean => stopping.signal.aborted;
    async function run(): Promise<void> {
      while (!isStopped()) {
        try {
          // Found anew after each failure, as the service may come back with another library.
          let after = (await read({ limit: 1 }))[0]?.id ?? 0;
          // What was read before this may be older than that action.
          announce(true);
          isOffline.set(false);
          sendLeftOver();
          while (!isStopped()) {
            after = await follow(after);
            await pause(REST_MS);
          }
        } catch {
          isOffline.set(true);
          await pause(RETRY_MS);
        }
      }
    }
    void run();
    return () => stopping.abort();
  }, []);
}
