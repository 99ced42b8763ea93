import { randomUUID } from 'node:crypto';
import { type FileHandle, mkdir, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '../../platform/config/settings.js';
import { spoolFolder } from '../../platform/config/stateless.js';

export interface Spooled {
  byteLength: number;
  read: () => Promise<Buffer>;
}

/** Holds bytes that are too many for memory. Its file has no name, so not even a crash leaves it behind. */
export class Spool {
  private size = 0;

  private constructor(private readonly file: FileHandle) {}

  static async use<Result>(
    settings: Settings,
    work: (spool: Spool) => Promise<Result>,
  ): Promise<Result> {
    const folder = spoolFolder(settings);
    await mkdir(folder, { recursive: true });
    const path = join(folder, `pentimento-spool-${randomUUID()}`);
    const file = await open(path, 'ax+', 0o600);
    try {
      await rm(path);
      return await work(new Spool(file));
    } finally {
      await file.close();
    }
  }

  /** One call at a time. */
  async append(content: Buffer | AsyncIterable<Buffer>): Promise<Spooled> {
    const offset = this.size;
    for await (const chunk of Buffer.isBuffer(content) ? [content] : content) {
      await this.file.appendFile(chunk);
      this.size += chunk.length;
    }
    const byteLength = this.size - offset;
    return { byteLength, read: () => this.read(offset, byteLength) };
  }

  private async read(offset: number, length: number): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(length);
    const { bytesRead } = await this.file.read(bytes, 0, length, offset);
    if (bytesRead !== length) throw new Error('The spool file gave less than it was given.');
    return bytes;
  }
}
