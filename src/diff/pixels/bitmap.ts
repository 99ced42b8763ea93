import type { Dimensions } from '../recipe.js';

/** Rows of pixels, each red, green, blue and alpha in 8 bits, not premultiplied. */
export interface Bitmap extends Dimensions {
  data: Uint8Array;
}

/** One number a pixel, with red in the low byte and alpha in the high one. */
export function pixelsOf({ data, width, height }: Bitmap): Int32Array {
  const aligned = data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
  return new Int32Array(aligned.buffer, aligned.byteOffset, width * height);
}

/** Brightness from 0 to 255 by the weights of Rec. 601, as seen on white. */
export function lumaOf(pixel: number): number {
  const luma = 0.299 * (pixel & 255) + 0.587 * ((pixel >> 8) & 255) + 0.114 * ((pixel >> 16) & 255);
  const alpha = pixel >>> 24;
  return alpha === 255 ? luma : 255 + ((luma - 255) * alpha) / 255;
}
