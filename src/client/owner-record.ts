import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { runFolder } from './folder-locks.js';

/** How to reach a data folder's owner. After a crash it is stale, which connecting shows. */
export interface OwnerRecord {
  pid: number;
  version: string;
  socketPath: string;
  background: boolean;
}

export const RETIRE_PATH = '/owner/retire';

const recordPath = (dataDir: string): string => join(runFolder(dataDir), 'owner.json');

export function readOwnerRecord(dataDir: string): Promise<OwnerRecord | undefined> {
  return readFile(recordPath(dataDir), 'utf8')
    .then((text) => JSON.parse(text) as OwnerRecord)
    .catch(() => undefined);
}

export async function writeOwnerRecord(dataDir: string, record: OwnerRecord): Promise<void> {
  const path = recordPath(dataDir);
  await writeFile(`${path}.new`, JSON.stringify(record), { mode: 0o600 });
  await rename(`${path}.new`, path);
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
