import { randomUUID } from 'node:crypto';
import { mkdir, open, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import stubborn from 'stubborn-fs';

export const TEMPORARY_SUFFIX = '.tmp';

/** Windows refuses to rename a file while an antivirus program or the indexer has it open. */
const RENAME_RETRY = { timeout: 20_000 };

export function renameWithRetry(from: string, to: string): Promise<void> {
  return stubborn.retry.rename(RENAME_RETRY)(from, to);
}

export function renameWithRetrySync(from: string, to: string): void {
  stubborn.retry.renameSync(RENAME_RETRY)(from, to);
}

/** Once this resolves the whole file survives a power cut; until then the path holds none of it. */
export async function writeDurably(path: string, content: Uint8Array | string): Promise<void> {
  const folder = dirname(path);
  await makeFolderDurably(folder);
  const temporary = `${path}.${randomUUID()}${TEMPORARY_SUFFIX}`;
  try {
    const file = await open(temporary, 'wx');
    try {
      await file.writeFile(content);
      await file.sync();
    } finally {
      await file.close();
    }
    await renameWithRetry(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
  await syncFolder(folder);
}

async function makeFolderDurably(folder: string): Promise<void> {
  const firstMade = await mkdir(folder, { recursive: true });
  if (firstMade === undefined) return;
  for (let made = folder; made.length >= firstMade.length; made = dirname(made)) {
    await syncFolder(dirname(made));
  }
}

/** Makes a folder's entries durable. Windows cannot, and journals them by itself. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform !== 'win32') await syncFile(path);
}

/** Windows syncs only a file that is open for writing. */
export async function syncFile(path: string | Buffer): Promise<void> {
  const file = await open(path, process.platform === 'win32' ? 'r+' : 'r');
  try {
    await file.sync();
  } finally {
    await file.close();
  }
}
