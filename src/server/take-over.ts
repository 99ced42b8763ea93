import { setTimeout as sleep } from 'node:timers/promises';
import { takeLock } from '../client/folder-locks.js';
import { askToRetire, readOwnerRecord } from '../client/owner-record.js';
import { PentimentoError } from '../common/pentimento.error.js';

const POLL_MS = 50;
/** Long enough to outlast clients that are only asking, and a `serve` that is on its way out. */
const SERVE_PATIENCE_MS = 2_000;
const OWNER_PATIENCE_MS = 120_000;

/** Makes this process the folder's owner. False if another `pentimento serve` is. */
export async function takeOver(dataDir: string): Promise<boolean> {
  if (!(await keepTrying(SERVE_PATIENCE_MS, () => takeLock(dataDir, 'serve')))) return false;

  const taken = await keepTrying(OWNER_PATIENCE_MS, async () => {
    if (takeLock(dataDir, 'owner')) return true;
    const owner = await readOwnerRecord(dataDir);
    if (owner) await askToRetire(owner);
    return false;
  });
  if (taken) return true;
  throw new PentimentoError(
    'UNAVAILABLE',
    `A background process does not let go of ${dataDir}; stop it and try again.`,
  );
}

async function keepTrying(ms: number, attempt: () => boolean | Promise<boolean>): Promise<boolean> {
  for (const deadline = Date.now() + ms; Date.now() < deadline;) {
    if (await attempt()) return true;
    await sleep(POLL_MS);
  }
  return false;
}
