import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '../../platform/config/settings.js';
import { spoolFolder } from '../../platform/config/stateless.js';

export interface Extent {
  offset: number;
  length: number;
}

/** A temporary file of bytes. It is unlinked, so not even a crash leaves prompts on disk. */
export class Spool {
  private size = 0;

  private constructor(private readonly file: FileHandle) {}

  static async use<Result>(
    settings: Settings,
    work: (spool: Spool) => Promise<Result>,
  ): Promise<Result> {
    const path = join(spoolFolder(settings), `pentimento-spool-${randomUUID()}`);
    const file = await open(path, 'ax+', 0o600);
    try {
      await rm(path);
      return await work(new Spool(file));
    } finally {
      await file.close();
    }
  }

  /** One call at a time. */
  async append(bytes: Buffer): Promise<Extent> {
    await this.file.appendFile(bytes);
    const extent = { offset: this.size, length: bytes.length };
    this.size += bytes.length;
    return extent;
  }

  async read({ offset, length }: Extent): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(length);
    const { bytesRead } = await this.file.read(bytes, 0, length, offset);
    if (bytesRead !== length) throw new Error('The spool file gave less than it was given.');
    return bytes;
  }
}
