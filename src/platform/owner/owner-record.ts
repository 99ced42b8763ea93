import { readFile, rm, stat } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { writeDurably } from '../files/durable-file.js';
import { isLocked, runFolder, takeLock, type FolderLock } from './folder-locks.js';

/** How to reach a data folder's owner. */
export interface OwnerRecord {
  pid: number;
  version: string;
  dataDir: string;
  socketPath: string;
  background: boolean;
}

export const RETIRE_PATH = '/owner/retire';

const recordPath = (dataDir: string): string => join(runFolder(dataDir), 'owner.json');

/**
 * The record of the process that owns this folder. A crash leaves a record behind, and a copy of
 * the folder has one that leads to the original's owner; neither is given.
 */
export async function readOwnerRecord(dataDir: string): Promise<OwnerRecord | undefined> {
  if (!isLocked(dataDir, 'owner')) return undefined;
  try {
    const record = JSON.parse(await readFile(recordPath(dataDir), 'utf8')) as OwnerRecord;
    // In a copied folder, the new owner holds the lock briefly before it removes the copied record.
    return (await isSameFolder(record.dataDir, dataDir)) ? record : undefined;
  } catch {
    return undefined;
  }
}

async function isSameFolder(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([stat(first, { bigint: true }), stat(second, { bigint: true })]);
  return a.dev === b.dev && a.ino === b.ino;
}

/** Takes the owner's lock, and removes the record that a crash left or that was copied here. */
export async function takeOwnership(dataDir: string): Promise<FolderLock | undefined> {
  const lock = takeLock(dataDir, 'owner');
  // A folder that cannot be written to is reported when the new record is written.
  if (lock) await removeOwnerRecord(dataDir).catch(() => undefined);
  return lock;
}

export function writeOwnerRecord(record: OwnerRecord): Promise<void> {
  return writeDurably(recordPath(record.dataDir), JSON.stringify(record));
}

export function removeOwnerRecord(dataDir: string): Promise<void> {
  return rm(recordPath(dataDir), { force: true });
}

/** Asks a background owner to finish what it is doing and exit. It may be gone already. */
export function askToRetire({ socketPath }: OwnerRecord): Promise<void> {
  return new Promise((resolve) => {
    request({ socketPath, method: 'POST', path: RETIRE_PATH, agent: false })
      .on('response', (response) => response.resume())
      .on('error', () => undefined)
      .on('close', resolve)
      .end();
  });
}
