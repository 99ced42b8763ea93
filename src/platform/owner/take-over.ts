import { setTimeout as sleep } from 'node:timers/promises';
import { PentimentoError } from '../errors/pentimento.error.js';
import { takeLock, type FolderLock } from './folder-locks.js';
import { askToRetire, readOwnerRecord, takeOwnership } from './owner-record.js';

const POLL_MS = 50;
/** Long enough to outlast a client's `isLocked` check, and a `serve` that is exiting. */
const SERVE_TIMEOUT_MS = 2_000;
const OWNER_TIMEOUT_MS = 120_000;

/** Takes the locks that make this process the folder's owner: none, if another `serve` has them. */
export async function takeOver(dataDir: string): Promise<FolderLock[]> {
  const serveLock = await poll(SERVE_TIMEOUT_MS, () => takeLock(dataDir, 'serve'));
  if (!serveLock) return [];
  try {
    return [await takeOwnerLock(dataDir), serveLock];
  } catch (error) {
    serveLock.release();
    throw error;
  }
}

async function takeOwnerLock(dataDir: string): Promise<FolderLock> {
  const lock = await poll(OWNER_TIMEOUT_MS, async () => {
    const owner = await readOwnerRecord(dataDir);
    if (owner) await askToRetire(owner);
    return takeOwnership(dataDir);
  });
  if (lock) return lock;
  throw new PentimentoError(
    'UNAVAILABLE',
    `A background process does not let go of ${dataDir}; stop it and try again.`,
  );
}

async function poll<Result>(
  timeoutMs: number,
  attempt: () => Result | undefined | Promise<Result | undefined>,
): Promise<Result | undefined> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline;) {
    const result = await attempt();
    if (result) return result;
    await sleep(POLL_MS);
  }
  return undefined;
}
