import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { messageOf } from '../common/failure.js';
import { PentimentoError } from '../common/pentimento.error.js';
import { checkFolderFormat } from '../database/folder-format.js';

/**
 * `owner` is held by the one process that has the data folder open. `serve` is held by
 * `pentimento serve` from before it takes over, so that no background owner slips in between.
 */
export type LockName = 'owner' | 'serve';

/** The folder of the locks and the socket. Only its user may enter it. */
export function runFolder(dataDir: string): string {
  return join(dataDir, 'run');
}

export function ownerLogOf(dataDir: string): string {
  return join(runFolder(dataDir), 'owner.log');
}

/** Takes a lock for the rest of this process's life; the system releases it however that ends. */
export function takeLock(dataDir: string, name: LockName): boolean {
  const file = openLock(dataDir, name);
  if (tryLock(file)) return true;
  closeSync(file);
  return false;
}

/** Asking holds the lock for an instant, so whoever fails to take one should try again. */
export function isLocked(dataDir: string, name: LockName): boolean {
  const file = openLock(dataDir, name);
  try {
    return !tryLock(file, { shared: true });
  } finally {
    closeSync(file);
  }
}

function openLock(dataDir: string, name: LockName): number {
  // Every way into a folder starts with a lock, and even a lock file would be a change.
  checkFolderFormat(dataDir);
  try {
    mkdirSync(runFolder(dataDir), { recursive: true, mode: 0o700 });
    return openSync(join(runFolder(dataDir), `${name}.lock`), 'a+', 0o600);
  } catch (cause) {
    throw new PentimentoError(
      'UNAVAILABLE',
      `The data folder ${dataDir} cannot be used (${messageOf(cause)}); set PENTIMENTO_DATA_DIR to a folder that you can write to.`,
    );
  }
}
