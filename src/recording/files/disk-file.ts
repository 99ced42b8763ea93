import { isUtf8 } from 'node:buffer';
import type { Stats } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { SourceFile } from './source-file.js';

export interface Place {
  name: string;
  /** What opens it: the name, or the path's bytes where they are not UTF-8 and no string would. */
  path: string | Buffer;
}

export function placeIn(folder: Place, entry: Buffer): Place {
  const isText = isUtf8(entry);
  const name = join(
    folder.name,
    isText ? entry.toString() : new TextDecoder('windows-1252').decode(entry),
  );
  if (isText && typeof folder.path === 'string') return { name, path: name };
  return { name, path: Buffer.concat([Buffer.from(folder.path), Buffer.from(sep), entry]) };
}

export class DiskFile implements SourceFile, Place {
  readonly name: string;
  readonly path: string | Buffer;
  readonly byteLength: number;
  readonly modifiedAt: Date;

  constructor({ name, path }: Place, { size, mtime }: Stats) {
    this.name = name;
    this.path = path;
    this.byteLength = size;
    this.modifiedAt = mtime;
  }

  read(): Promise<Buffer> {
    return readFile(this.path);
  }
}
