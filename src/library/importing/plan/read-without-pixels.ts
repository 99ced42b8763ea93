import { type FileHandle, open } from 'node:fs/promises';
import { pngChunks } from '../../../images/formats/png-chunks.js';
import type { DiskFile } from '../../files/disk-file.js';

const HEAD_BYTES = 128 * 1024;
const HEADER_BYTES = 8;
const CHECKSUM_BYTES = 4;

/**
 * A large PNG less most of its pixels, or undefined if the whole file has to be read. Pixel chunks
 * must follow one another and are mostly of one size, so one of the last is found by arithmetic.
 */
export async function readWithoutPixels({
  path,
  byteLength,
}: DiskFile): Promise<Buffer | undefined> {
  if (byteLength < 3 * HEAD_BYTES) return undefined;
  const file = await open(path);
  try {
    const head = await readAt(file, 0, HEAD_BYTES);
    const pixels = [...pngChunks(head)].find(({ type }) => type === 'IDAT')?.data;
    if (!pixels) return undefined;
    const pixelsOffset = pixels.byteOffset - head.byteOffset - HEADER_BYTES;
    const stride = HEADER_BYTES + pixels.length + CHECKSUM_BYTES;
    const tailOffset =
      pixelsOffset + stride * (Math.floor((byteLength - pixelsOffset) / stride) - 1);
    const tail = await readAt(file, tailOffset, byteLength - tailOffset);
    const isPixels = head
      .subarray(pixelsOffset, pixelsOffset + HEADER_BYTES)
      .equals(tail.subarray(0, HEADER_BYTES));
    return isPixels ? Buffer.concat([head.subarray(0, pixelsOffset), tail]) : undefined;
  } finally {
    await file.close();
  }
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}
