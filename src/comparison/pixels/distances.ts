import type { Bitmap } from '../../images/bitmap.js';

/** A pixel has changed when it is further off than this, which compression noise seldom is. */
export const CHANGE_THRESHOLD = 16;

/**
 * For each pixel, the largest difference in any channel, from 0 to 255. Colours are multiplied by
 * their alpha, so what hides under full transparency makes no difference.
 */
export function distancesBetween(first: Bitmap, second: Bitmap): Uint8Array {
  const { data: a, channels: channelsA } = first;
  const { data: b, channels: channelsB } = second;
  const distances = new Uint8Array(first.width * first.height);
  for (let pixel = 0; pixel < distances.length; pixel++) {
    const atA = pixel * channelsA;
    const atB = pixel * channelsB;
    const alphaA = channelsA === 4 ? (a[atA + 3] ?? 0) : 255;
    const alphaB = channelsB === 4 ? (b[atB + 3] ?? 0) : 255;
    const red = Math.abs((a[atA] ?? 0) * alphaA - (b[atB] ?? 0) * alphaB);
    const green = Math.abs((a[atA + 1] ?? 0) * alphaA - (b[atB + 1] ?? 0) * alphaB);
    const blue = Math.abs((a[atA + 2] ?? 0) * alphaA - (b[atB + 2] ?? 0) * alphaB);
    const alpha = Math.abs(alphaA - alphaB) * 255;
    // The array drops the fraction, so adding 254 rounds up.
    distances[pixel] = (Math.max(red, green, blue, alpha) + 254) / 255;
  }
  return distances;
}
