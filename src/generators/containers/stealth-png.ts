import { constants, gunzipSync, inflateSync } from 'node:zlib';
import { pngChunks } from '../../images/formats/png-chunks.js';
import type { TextEntry } from '../metadata.js';
import { decodeChunk, TEXT_BYTES } from './embedded-text.js';

/** A signature of 15 bytes, then the number of bits that follow. */
const HEADER_BYTES = 19;
const SIGNATURE = /^stealth_(?:png|rgb)(info|comp)$/;
const MAX_PIXEL_BYTES = 64 * 1024 * 1024;
/** Bytes in a pixel, by colour type. */
const PIXEL_BYTES = new Map([
  [2, 3],
  [6, 4],
]);

interface Raster {
  width: number;
  height: number;
  pixelBytes: number;
  compressed: Buffer[];
}

/**
 * NovelAI and Forge also hide their text in the lowest bits of the pixels, column by column, where
 * it outlives sites that strip text chunks. A PNG without it costs only its first few rows.
 */
export function stealthText(file: Buffer): TextEntry[] {
  try {
    const raster = rasterOf(file);
    if (!raster) return [];
    for (const channels of raster.pixelBytes === 4 ? [[3], [0, 1, 2]] : [[0, 1, 2]]) {
      if (hiddenBytes(raster, channels, 1).toString() !== 's') continue;
      const header = hiddenBytes(raster, channels, HEADER_BYTES);
      const kind = SIGNATURE.exec(header.toString('latin1', 0, 15))?.[1];
      if (kind === undefined) continue;
      const length = Math.min(header.readUInt32BE(15) >>> 3, TEXT_BYTES);
      const stored = hiddenBytes(raster, channels, HEADER_BYTES + length).subarray(HEADER_BYTES);
      const text = kind === 'comp' ? gunzipSync(stored, { maxOutputLength: TEXT_BYTES }) : stored;
      return [['parameters', decodeChunk(text)]];
    }
  } catch {
    // Pixel data that cannot be decoded is treated as holding no text.
  }
  return [];
}

function rasterOf(file: Buffer): Raster | undefined {
  const compressed: Buffer[] = [];
  for (const { type, data } of pngChunks(file)) if (type === 'IDAT') compressed.push(data);
  const pixelBytes = PIXEL_BYTES.get(file[25] ?? 0);
  const isPlain8Bit = file[24] === 8 && file[28] === 0;
  if (compressed.length === 0 || pixelBytes === undefined || !isPlain8Bit) return undefined;
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const fits = width * height * pixelBytes <= MAX_PIXEL_BYTES;
  return fits ? { width, height, pixelBytes, compressed } : undefined;
}

function hiddenBytes(raster: Raster, channels: number[], count: number): Buffer {
  const { width, height, pixelBytes } = raster;
  const pixels = Math.ceil((count * 8) / channels.length);
  const [rows, columns] = [Math.min(pixels, height), Math.ceil(pixels / height)];
  if (columns > width) return Buffer.alloc(0);
  const stride = width * pixelBytes + 1;
  const lines = inflatePrefix(raster.compressed, rows * stride);
  unfilter(lines, stride, columns * pixelBytes, pixelBytes);

  const bytes = Buffer.alloc(count);
  for (let bit = 0; bit < count * 8; bit++) {
    const pixel = Math.floor(bit / channels.length);
    const start = (pixel % height) * stride + 1 + Math.floor(pixel / height) * pixelBytes;
    const sample = lines[start + (channels[bit % channels.length] ?? 0)] ?? 0;
    bytes[bit >> 3] = ((bytes[bit >> 3] ?? 0) << 1) | (sample & 1);
  }
  return bytes;
}

/** zlib cannot stop after a given amount of output, so it gets more input until there is enough. */
function inflatePrefix(parts: Buffer[], wanted: number): Buffer {
  const total = parts.reduce((sum, part) => sum + part.length, 0);
  for (let size = 1024; ; size *= 4) {
    const inflated = inflateSync(Buffer.concat(parts, Math.min(size, total)), {
      finishFlush: constants.Z_SYNC_FLUSH,
      maxOutputLength: 2 * MAX_PIXEL_BYTES,
    });
    if (inflated.length >= wanted || size >= total) return inflated.subarray(0, wanted);
  }
}

/** A PNG filter looks only up and left, so the first columns are undone without the rest. */
function unfilter(lines: Buffer, stride: number, rowBytes: number, pixelBytes: number): void {
  for (let row = 0; row < lines.length; row += stride) {
    for (let at = row + 1; at <= row + rowBytes; at++) {
      const hasLeft = at - row > pixelBytes;
      const left = hasLeft ? (lines[at - pixelBytes] ?? 0) : 0;
      const corner = hasLeft ? (lines[at - pixelBytes - stride] ?? 0) : 0;
      lines[at] = (lines[at] ?? 0) + predict(lines[row], left, lines[at - stride] ?? 0, corner);
    }
  }
}

function predict(filter: number | undefined, left: number, up: number, corner: number): number {
  if (filter !== 4) return [0, left, up, (left + up) >> 1][filter ?? 0] ?? 0;
  const distance = (value: number): number => Math.abs(left + up - corner - value);
  if (distance(left) <= Math.min(distance(up), distance(corner))) return left;
  return distance(up) <= distance(corner) ? up : corner;
}
