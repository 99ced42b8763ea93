// A decoder reads the header of half a file without complaint, and a full decode costs five times
// a copy, so each format's own structure is followed to its end instead.
import { crc32 } from 'node:zlib';
import type { ImageType } from '../image.js';

export interface Container {
  name: string;
  mimeType: ImageType;
  /** Matches the first bytes of the file, read as Latin-1. */
  signature: RegExp;
  /** May throw a RangeError by reading past the end, which means no. */
  isWhole(bytes: Buffer): boolean;
}

const CONTAINERS: Container[] = [
  { name: 'PNG', mimeType: 'image/png', signature: /^\x89PNG\r\n/, isWhole: isWholePng },
  { name: 'JPEG', mimeType: 'image/jpeg', signature: /^\xff\xd8\xff/, isWhole: isWholeJpeg },
  { name: 'WebP', mimeType: 'image/webp', signature: /^RIFF.{4}WEBP/s, isWhole: isWholeWebp },
  { name: 'AVIF', mimeType: 'image/avif', signature: /^.{4}ftyp.*avi[fs]/s, isWhole: isWholeAvif },
  { name: 'GIF', mimeType: 'image/gif', signature: /^GIF8[79]a/, isWhole: isWholeGif },
];

export function containerOf(bytes: Buffer): Container | undefined {
  const head = bytes.toString('latin1', 0, 48);
  return CONTAINERS.find(({ signature }) => signature.test(head));
}

export function isWhole(container: Container, bytes: Buffer): boolean {
  try {
    return container.isWhole(bytes);
  } catch {
    return false;
  }
}

function isWholePng(bytes: Buffer): boolean {
  let hasPixels = false;
  for (let at = 8; ;) {
    const crcAt = at + 8 + bytes.readUInt32BE(at);
    const crc = bytes.readUInt32BE(crcAt);
    const type = bytes.toString('latin1', at + 4, at + 8);
    if (type === 'IEND') return hasPixels;
    // Only the pixels are checked: some generators write their text with a wrong CRC.
    if (type === 'IDAT') {
      if (crc32(bytes.subarray(at + 4, crcAt)) !== crc) return false;
      hasPixels = true;
    }
    at = crcAt + 4;
  }
}

function isWholeJpeg(bytes: Buffer): boolean {
  const [startOfScan, endOfImage] = [0xda, Buffer.from([0xff, 0xd9])];
  // Segments are skipped by length, as an embedded thumbnail has an end marker of its own.
  for (let at = 2; (at = bytes.indexOf(0xff, at)) !== -1;) {
    const marker = bytes.readUInt8(at + 1);
    if (marker === startOfScan) return bytes.includes(endOfImage, at);
    at += marker === 0xff || marker === 0 ? 1 : 2 + bytes.readUInt16BE(at + 2);
  }
  return false;
}

function isWholeWebp(bytes: Buffer): boolean {
  return bytes.length >= 8 + bytes.readUInt32LE(4);
}

function isWholeAvif(bytes: Buffer): boolean {
  let hasPixels = false;
  let at = 0;
  while (at + 8 <= bytes.length) {
    hasPixels ||= bytes.toString('latin1', at + 4, at + 8) === 'mdat';
    const size = bytes.readUInt32BE(at);
    if (size === 0) return hasPixels;
    at += Math.max(8, size === 1 ? Number(bytes.readBigUInt64BE(at + 8)) : size);
  }
  return hasPixels && at <= bytes.length;
}

function isWholeGif(bytes: Buffer): boolean {
  let last: Buffer | undefined;
  for (last of gifBlocks(bytes));
  return last?.[0] === GIF_BLOCK.trailer;
}

export const GIF_BLOCK = { extension: 0x21, frame: 0x2c, trailer: 0x3b };

/** A GIF's header, then its frames and extensions, then the byte that follows them. */
export function* gifBlocks(bytes: Buffer): Iterable<Buffer> {
  const paletteBytes = (flags: number): number => (flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);
  let at = 13 + paletteBytes(bytes.readUInt8(10));
  // The version is left out, because adding tags raises it.
  yield bytes.subarray(5, at);
  for (;;) {
    const [start, block] = [at, bytes.readUInt8(at)];
    if (block !== GIF_BLOCK.extension && block !== GIF_BLOCK.frame) break;
    at += block === GIF_BLOCK.extension ? 2 : 11 + paletteBytes(bytes.readUInt8(at + 9));
    for (let size = 1; size > 0; at += size + 1) size = bytes.readUInt8(at);
    yield bytes.subarray(start, at);
  }
  yield bytes.subarray(at, at + 1);
}
