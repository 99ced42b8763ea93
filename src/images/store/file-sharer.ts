import { randomUUID } from 'node:crypto';
import type { Stats } from 'node:fs';
import { chmod, link, mkdir, readFile, realpath, stat, unlink } from 'node:fs/promises';
import { dirname } from 'node:path';
import { LRUCache } from 'lru-cache';
import { unlessMissing } from '../../platform/errors/failure.js';
import {
  renameWithRetry,
  syncFile,
  syncFolder,
  TEMPORARY_SUFFIX,
} from '../../platform/files/durable-file.js';
import type { ImageOrigin } from '../image.js';

const OWNER_READ_WRITE = 0o600;
/** A device that cannot clone is asked again only this often, as each try makes and removes a file. */
const CLONE_RETRY_MS = 5_000;

/** Stores a user's file without a second copy of its data, and never writes to that file. */
export class FileSharer {
  private readonly cannotClone = new LRUCache<number, true>({ max: 64, ttl: CLONE_RETRY_MS });

  /** Undefined if it cannot be done, whatever the reason: the caller still has `bytes` to write. */
  async share(
    origin: ImageOrigin,
    path: string,
    bytes: Buffer,
  ): Promise<'cloned' | 'linked' | undefined> {
    const temporary = `${path}.${randomUUID()}${TEMPORARY_SUFFIX}`;
    try {
      const stats = await stat(origin.path);
      if (!stats.isFile() || (this.cannotClone.has(stats.dev) && !origin.link)) return undefined;
      // A hard link to a symbolic link would hold no bytes at all.
      const source = await realpath(origin.path, 'buffer');
      const folder = dirname(path);
      if (await mkdir(folder, { recursive: true })) await syncFolder(dirname(folder));

      // A clone saves as much as a link, and risks nothing.
      const isCloned = await this.clone(source, stats, temporary);
      if (!isCloned && !origin.link) return undefined;
      // On Windows this fails for a read-only file, which is then not linked.
      await syncFile(isCloned ? temporary : source);
      if (!isCloned) await link(source, temporary);

      // The file may have been changed or replaced since `bytes` were read from it.
      if (!(await fileHolds(temporary, bytes))) return undefined;
      await renameWithRetry(temporary, path);
      await syncFolder(folder);
      return isCloned ? 'cloned' : 'linked';
    } catch {
      return undefined;
    } finally {
      // Also after a rename, which does nothing when both names are links to one file.
      await unlink(temporary).catch(() => undefined);
    }
  }

  private async clone(source: Buffer, { dev, mode }: Stats, target: string): Promise<boolean> {
    if (this.cannotClone.has(dev)) return false;
    try {
      // Node's own `copyFile` clones only on Linux.
      const { reflinkFile } = await import('@reflink/reflink');
      await reflinkFile(source.toString(), target);
    } catch {
      this.cannotClone.set(dev, true);
      return false;
    }
    await chmod(target, mode | OWNER_READ_WRITE);
    return true;
  }
}

export async function fileHolds(path: string, bytes: Buffer): Promise<boolean> {
  const stats = await stat(path).catch(unlessMissing);
  if (stats?.size !== bytes.length) return false;
  const stored = await readFile(path).catch(() => undefined);
  return stored?.equals(bytes) ?? false;
}
