import { readdir, readFile, stat, statfs, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { unlessMissing } from '../../platform/errors/failure.js';
import { writeDurably } from '../../platform/files/durable-file.js';
import type { ImageOrigin, StorageMethod } from '../image.js';
import { type BlobInfo, BlobStore } from './blob-store.js';
import { fileHolds, FileSharer } from './file-sharer.js';

/** With less than this, hardly any image fits. */
const MIN_FREE_BYTES = 1024 * 1024;

export class DiskBlobStore extends BlobStore {
  readonly isRemote = false;

  private readonly sharer = new FileSharer();

  constructor(readonly location: string) {
    super();
  }

  /** A file is only ever replaced, never written to, as it may be a hard link to a user's. */
  async put(key: string, bytes: Buffer, origin?: ImageOrigin): Promise<StorageMethod> {
    const path = join(this.location, key);
    const shared = origin && (await this.sharer.share(origin, path, bytes));
    if (!shared) await writeDurably(path, bytes);
    return shared ?? 'copied';
  }

  get(key: string): Promise<Buffer | undefined> {
    return readFile(join(this.location, key)).catch(unlessMissing);
  }

  async stat(key: string): Promise<BlobInfo | undefined> {
    const stats = await stat(join(this.location, key)).catch(unlessMissing);
    if (!stats) return undefined;
    const { size, nlink, ino, mtimeMs, ctimeMs } = stats;
    return { byteLength: size, isLinked: nlink > 1, version: [ino, size, mtimeMs, ctimeMs].join() };
  }

  holds(key: string, bytes: Buffer): Promise<boolean> {
    return fileHolds(join(this.location, key), bytes);
  }

  delete(key: string): Promise<void> {
    // Not `rm`, which on Windows changes the permissions of a file that it cannot delete.
    return unlink(join(this.location, key)).catch(unlessMissing);
  }

  async *keys(prefix = ''): AsyncIterable<string[]> {
    const folder = join(this.location, prefix);
    const entries = (await readdir(folder, { withFileTypes: true }).catch(unlessMissing)) ?? [];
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
    return blocks > 0 && bavail * bsize < MIN_FREE_BYTES;
  }
}
