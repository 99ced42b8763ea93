import type { Stats } from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { decodeText, WESTERN } from '../../platform/files/text-file.js';
import type { ImportFile, SourceFile } from './source-file.js';

export interface DiskPath {
  name: string;
  /** The same as `name`, unless the path is not valid UTF-8: then only its bytes can open it. */
  path: string | Buffer;
}

export function childPath(folder: DiskPath, entry: Buffer): DiskPath {
  const { text } = decodeText(entry, WESTERN);
  const name = join(folder.name, text);
  if (typeof folder.path === 'string' && entry.equals(Buffer.from(text)))
    return { name, path: name };
  return { name, path: Buffer.concat([Buffer.from(folder.path), Buffer.from(sep), entry]) };
}

export class DiskFile implements SourceFile, DiskPath {
  readonly name: string;
  readonly path: string | Buffer;
  readonly byteLength: number;
  readonly modifiedAt: Date;
  /** Changes whenever the file does. A program can keep a file's `mtime`, but not its `ctime`. */
  readonly stamp: string;
  /** False for a file so fresh that another write might leave its stamp as it is. */
  readonly isSettled: boolean;

  constructor({ name, path }: DiskPath, { ino, size, mtime, mtimeMs, ctimeMs }: Stats) {
    this.name = name;
    this.path = path;
    this.byteLength = size;
    this.modifiedAt = mtime;
    this.stamp = [ino, size, mtimeMs, ctimeMs].join();
    this.isSettled = ![mtimeMs, ctimeMs].some(isCurrentTick);
  }

  read(): Promise<Buffer> {
    return readFile(this.path);
  }

  /** Like `read`, but into `target`, unless the file's size has changed since it was found. */
  async readInto(target: Buffer): Promise<Buffer> {
    const file = await open(this.path);
    try {
      // The extra byte shows whether the file has grown.
      const { bytesRead } = await file.readv([target, Buffer.alloc(1)], 0);
      return bytesRead === target.length ? target : await file.readFile();
    } finally {
      await file.close();
    }
  }
}

/** Changes whenever an image or one of its sidecars does. */
export function stampOf({ image, sidecars }: ImportFile<DiskFile>): string {
  return [image, ...sidecars].map(({ stamp }) => stamp).join();
}

/** FAT counts time in steps of two seconds, and other file systems in a few milliseconds. */
function isCurrentTick(time: number): boolean {
  return Math.abs(Date.now() - time) < (time % 1000 === 0 ? 2000 : 50);
}
