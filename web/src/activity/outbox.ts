import { isAway } from '../api/api-error.js';
import { pause } from '../api/pause.js';
import { notify, type Report } from '../shell/notices.js';
import { type Change, outbox } from '../state/unsaved.js';
import { act, Run } from './run.js';

const RETRY_MS = 2000;

const leftOver = Object.entries(outbox.get());

async function deliver<Data>(change: Change, run: Run): Promise<Data> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await run.write(change.method, change.path, change.body);
    } catch (cause) {
      if (!isAway(cause)) throw cause;
      if (attempt === 0) notify('Pentimento does not answer. Your change is kept until it does.');
      await pause(RETRY_MS);
    }
  }
}

/**
 * For a change that the page shows before it is stored. The browser keeps it until the service has
 * taken or refused it, so neither a reload nor an outage loses it.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- names the reply
export function post<Data>(
  change: Change,
  describe: (data: Data) => string,
  run = new Run(),
): Promise<Report> {
  outbox.set({ ...outbox.get(), [run.id]: change });
  return act(async () => describe(await deliver<Data>(change, run)), run).finally(() =>
    outbox.set({ ...outbox.get(), [run.id]: undefined }),
  );
}

/** Sends what an earlier visit left unsent. */
export function sendLeftOver(): void {
  for (const [id, change] of leftOver.splice(0)) {
    if (change) notify(post(change, () => 'Saved a change from before.', new Run(id)));
  }
}
