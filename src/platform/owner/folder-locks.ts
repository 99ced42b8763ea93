import { tryLock, unlock } from 'fs-native-extensions';
import { closeSync, fstatSync, mkdirSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { checkFolderFormat, unusableFolder } from '../database/folder-format.js';
import { PentimentoError } from '../errors/pentimento.error.js';

/**
 * `owner` is held by the one process that has the data folder open. `serve` is held by
 * `pentimento serve` from before it takes over, so that no background owner slips in between.
 */
type LockName = 'owner' | 'serve';

/** A lock that is held. The system releases it when the process ends, however that happens. */
export class FolderLock {
  constructor(
    private readonly file: number,
    private readonly path: string,
  ) {}

  /** Whether its file was removed, moved or replaced, so that it keeps nobody out. */
  isLost(): boolean {
    const atPath = statSync(this.path, { bigint: true, throwIfNoEntry: false });
    return atPath?.ino !== fstatSync(this.file, { bigint: true }).ino;
  }

  release(): void {
    // Windows may take a while to release the lock of a file that is only closed.
    unlock(this.file);
    closeSync(this.file);
  }
}

/** The folder of the locks and the socket. Only its user may enter it. */
export function runFolder(dataDir: string): string {
  return join(dataDir, 'run');
}

export function ownerLogOf(dataDir: string): string {
  return join(runFolder(dataDir), 'owner.log');
}

export function takeLock(
  dataDir: string,
  name: LockName,
  { shared = false } = {},
): FolderLock | undefined {
  const path = join(runFolder(dataDir), `${name}.lock`);
  const file = openRunFile(dataDir, path);
  if (tryLock(file, { shared })) return new FolderLock(file, path);
  closeSync(file);
  return undefined;
}

/** Checking takes the lock for an instant, so a process that fails to take a lock should retry. */
export function isLocked(dataDir: string, name: LockName): boolean {
  const lock = takeLock(dataDir, name, { shared: true });
  lock?.release();
  return lock === undefined;
}

/** Opens a file of the run folder for appending, and makes both if need be. */
export function openRunFile(dataDir: string, path: string): number {
  try {
    // Checked before any file is created, so a folder of an unknown format is left untouched.
    checkFolderFormat(dataDir);
    mkdirSync(runFolder(dataDir), { recursive: true, mode: 0o700 });
    return openSync(path, 'a+', 0o600);
  } catch (error) {
    throw error instanceof PentimentoError ? error : unusableFolder(dataDir, error);
  }
}
