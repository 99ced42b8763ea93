import { createHash } from 'node:crypto';
import { mkdir, readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeDurably } from '../../../platform/common/durable-file.js';
import type { DiskFile } from '../../files/disk-file.js';
import type { ImportFile } from '../../files/source-file.js';

const FORMAT = 1;

/** A file's stamp and hash when it was imported, and the iteration that it became. */
export interface CachedImport {
  stamp: string;
  imageHash: string;
  /** When the picture was made, in milliseconds since 1970. */
  time: number;
  sessionId: string;
  index: number;
  storedVersion: string | null;
}

/**
 * Remembers the files of one imported folder, as Git's index does. It only saves time, so a cache
 * that cannot be read or written is no error.
 */
export class ImportCache {
  private constructor(
    private readonly path: string,
    /** By the file's path. */
    readonly entries: Map<string, CachedImport>,
  ) {}

  static async open(cacheFolder: string, base: string): Promise<ImportCache> {
    const name = createHash('sha256').update(base).digest('hex').slice(0, 32);
    const path = join(cacheFolder, `${name}.${FORMAT}.json`);
    try {
      const saved = JSON.parse(await readFile(path, 'utf8')) as Record<string, CachedImport>;
      return new ImportCache(path, new Map(Object.entries(saved)));
    } catch {
      return new ImportCache(path, new Map());
    }
  }

  async save(): Promise<void> {
    const text = JSON.stringify(Object.fromEntries(this.entries));
    await mkdir(dirname(this.path), { recursive: true, mode: 0o700 })
      .then(() => writeDurably(this.path, text))
      .catch(() => undefined);
  }
}

/**
 * Changes whenever an image or its sidecars do: no program can set a file's change time back.
 * Undefined for a file so fresh that another write might leave its times as they are.
 */
export async function stampOf({
  image,
  sidecars,
}: ImportFile<DiskFile>): Promise<string | undefined> {
  const stamps: number[][] = [];
  for (const { path } of [image, ...sidecars]) {
    const stats = await stat(path).catch(() => undefined);
    if (!stats || [stats.mtimeMs, stats.ctimeMs].some(isCurrentTick)) return undefined;
    stamps.push([stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs]);
  }
  return stamps.join();
}

/** FAT counts in steps of two seconds, and other file systems in a few milliseconds. */
function isCurrentTick(time: number): boolean {
  return Math.abs(Date.now() - time) < (time % 1000 === 0 ? 2000 : 50);
}
