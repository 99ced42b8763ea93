import { readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { writeDurably } from '../common/durable-file.js';
import { unlessMissing } from '../common/failure.js';
import type { BlobStore } from './blob-store.js';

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
}
