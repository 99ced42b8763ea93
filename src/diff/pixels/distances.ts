import { pixelsOf, type Bitmap } from './bitmap.js';

/** A pixel has changed when it is further off than this, which compression noise seldom is. */
export const CHANGE_THRESHOLD = 16;

/**
 * For each pixel, the largest difference in any channel, from 0 to 255. Colour counts as far as
 * it is opaque, so what hides under full transparency makes no difference.
 */
export function distancesBetween(first: Bitmap, second: Bitmap): Uint8Array {
  const [as, bs] = [pixelsOf(first), pixelsOf(second)];
  const distances = new Uint8Array(as.length);
  for (let i = 0; i < distances.length; i++) {
    const a = as[i] ?? 0;
    const b = bs[i] ?? 0;
    if (a !== b) distances[i] = (a & b) >>> 24 === 255 ? opaqueDistance(a, b) : distance(a, b);
  }
  return distances;
}

function opaqueDistance(a: number, b: number): number {
  const red = magnitude((a & 255) - (b & 255));
  const green = magnitude(((a >> 8) & 255) - ((b >> 8) & 255));
  const blue = magnitude(((a >> 16) & 255) - ((b >> 16) & 255));
  return larger(red, larger(green, blue));
}

// These two avoid branches, which the noise in a picture makes the processor mispredict.
function magnitude(value: number): number {
  return (value ^ (value >> 31)) - (value >> 31);
}

function larger(a: number, b: number): number {
  return a - ((a - b) & ((a - b) >> 31));
}

function distance(a: number, b: number): number {
  const alphaA = a >>> 24;
  const alphaB = b >>> 24;
  let largest = Math.abs(alphaA - alphaB);
  for (let shift = 0; shift < 24; shift += 8) {
    const difference = ((a >> shift) & 255) * alphaA - ((b >> shift) & 255) * alphaB;
    largest = Math.max(largest, Math.ceil(Math.abs(difference) / 255));
  }
  return largest;
}
