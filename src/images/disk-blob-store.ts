import { readdir, readFile, rm, stat, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { writeDurably } from '../common/durable-file.js';
import { unlessMissing } from '../common/failure.js';
import type { BlobStore } from './blob-store.js';

/** With less than this, hardly any image fits. */
const LEAST_FREE_BYTES = 1024 * 1024;

export class DiskBlobStore implements BlobStore {
  constructor(readonly location: string) {}

  put(key: string, bytes: Buffer): Promise<void> {
    return writeDurably(join(this.location, key), bytes);
  }

  get(key: string): Promise<Buffer | undefined> {
    return readFile(join(this.location, key)).catch(unlessMissing);
  }

  async has(key: string): Promise<boolean> {
    return (await stat(join(this.location, key)).catch(unlessMissing)) !== undefined;
  }

  delete(key: string): Promise<void> {
    return rm(join(this.location, key), { force: true });
  }

  async *keys(prefix = ''): AsyncIterable<string[]> {
    const entries = await readdir(join(this.location, prefix), { withFileTypes: true });
    yield entries.filter((entry) => entry.isFile()).map(({ name }) => prefix + name);
    for (const entry of entries) {
      // On a volume of its own, the store has a folder that only root may read.
      if (entry.isDirectory() && entry.name !== 'lost+found')
        yield* this.keys(`${prefix}${entry.name}/`);
    }
  }

  async isFull(): Promise<boolean> {
    const { bavail, blocks, bsize } = await statfs(this.location);
    // Some network file systems report no size at all.
    return blocks > 0 && bavail * bsize < LEAST_FREE_BYTES;
  }
}
