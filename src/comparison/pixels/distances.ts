import type { Bitmap } from '../../images/bitmap.js';
import { allocate, loadPixels } from './kernels.js';

/** A pixel has changed when it is further off than this, which compression noise seldom is. */
export const CHANGE_THRESHOLD = 16;

/** Few enough to stay in the processor's nearest cache. */
const PIXELS_AT_ONCE = 2048;

export interface Distances {
  /**
   * For each pixel, the largest difference in any channel, from 0 to 255. Colour counts as far as
   * it is opaque, so what hides under full transparency makes no difference.
   */
  values: Uint8Array;
  /** How many of `length` pixels, from `start` on, are further off than `threshold`. */
  countAbove: (start: number, length: number, threshold: number) => number;
}

/** The result lies in the kernels' memory, so use it before they are called for anything else. */
export function distancesBetween(first: Bitmap, second: Bitmap): Distances {
  const { kernels, values, a, b, scratch } = allocate({
    values: first.width * first.height,
    a: 4 * PIXELS_AT_ONCE,
    b: 4 * PIXELS_AT_ONCE,
    scratch: 3 * PIXELS_AT_ONCE,
  });
  const address = values.byteOffset;
  for (let start = 0; start < values.length; start += PIXELS_AT_ONCE) {
    loadPixels(kernels, first, start, a, scratch);
    loadPixels(kernels, second, start, b, scratch);
    const count = Math.min(PIXELS_AT_ONCE, values.length - start);
    kernels.writeDistances(a.byteOffset, b.byteOffset, address + start, count);
  }
  return {
    values,
    countAbove: (start, length, threshold) =>
      kernels.countAbove(address + start, length, threshold),
  };
}
