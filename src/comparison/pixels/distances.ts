import type { Bitmap } from '../../images/image.js';

/** A pixel has changed when it is further off than this, which compression noise seldom is. */
export const CHANGE_THRESHOLD = 16;

/**
 * For each pixel, the largest difference in any channel, from 0 to 255. Colours are multiplied by
 * their alpha, so what hides under full transparency makes no difference.
 */
export function distancesBetween(first: Bitmap, second: Bitmap): Uint8Array {
  if (first.channels === 3 && second.channels === 3)
    return opaqueDistances(first.data, second.data);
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

/** Most pictures have no alpha, and this takes half the time. */
function opaqueDistances(a: Uint8Array, b: Uint8Array): Uint8Array {
  const distances = new Uint8Array(a.length / 3);
  for (let pixel = 0, at = 0; pixel < distances.length; pixel++, at += 3) {
    const red = Math.abs((a[at] ?? 0) - (b[at] ?? 0));
    const green = Math.abs((a[at + 1] ?? 0) - (b[at + 1] ?? 0));
    const blue = Math.abs((a[at + 2] ?? 0) - (b[at + 2] ?? 0));
    distances[pixel] = Math.max(red, green, blue);
  }
  return distances;
}
