import { randomUUID } from 'node:crypto';
import { type FileHandle, mkdir, open, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { TEMPORARY_SUFFIX } from '../../platform/common/durable-file.js';
import type { SourceFile } from '../files/source-file.js';

/**
 * Keeps a request's files on disk until all have come and can be put in order. They share one file
 * that has no name, so not even a crash leaves it behind.
 */
export class UploadSpool {
  private length = 0;

  private constructor(private readonly file: FileHandle) {}

  static async open(folder: string): Promise<UploadSpool> {
    await mkdir(folder, { recursive: true });
    const path = join(folder, `upload-${randomUUID()}${TEMPORARY_SUFFIX}`);
    const file = await open(path, 'ax+', 0o600);
    await unlink(path);
    return new UploadSpool(file);
  }

  async add(content: AsyncIterable<Buffer>): Promise<Pick<SourceFile, 'byteLength' | 'read'>> {
    const start = this.length;
    for await (const chunk of content) {
      await this.file.appendFile(chunk);
      this.length += chunk.length;
    }
    const byteLength = this.length - start;
    const read = async (): Promise<Buffer> => {
      const bytes = Buffer.allocUnsafe(byteLength);
      const { bytesRead } = await this.file.read(bytes, 0, byteLength, start);
      return bytes.subarray(0, bytesRead);
    };
    return { byteLength, read };
  }

  close(): Promise<void> {
    return this.file.close();
  }
}
