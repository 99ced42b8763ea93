import type { Stats } from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { decodeText, WESTERN } from '../../platform/common/text-file.js';
import type { SourceFile } from './source-file.js';

export interface DiskPath {
  name: string;
  /** What opens it: the name, or the path's bytes where they are not UTF-8 and no string would. */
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
  /** Photo managers can rewrite a file and keep its modification time, but not this one. */
  readonly changedAtMs: number;

  constructor({ name, path }: DiskPath, { size, mtime, ctimeMs }: Stats) {
    this.name = name;
    this.path = path;
    this.byteLength = size;
    this.modifiedAt = mtime;
    this.changedAtMs = ctimeMs;
  }

  read(): Promise<Buffer> {
    return readFile(this.path);
  }

  /** Like `read`, but it gives `target` itself if the file fills that exactly. */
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
