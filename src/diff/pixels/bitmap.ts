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

export function opaque(red: number, green: number, blue: number): number {
  return red | (green << 8) | (blue << 16) | (255 << 24);
}

export function onWhite(pixel: number): number {
  const alpha = pixel >>> 24;
  if (alpha === 255) return pixel;
  return opaque(lighten(pixel, alpha), lighten(pixel >> 8, alpha), lighten(pixel >> 16, alpha));
}

function lighten(channel: number, alpha: number): number {
  return 255 - Math.round(((255 - (channel & 255)) * alpha) / 255);
}

/** Brightness, by the weights of Rec. 601. */
export function lumaOf(red: number, green: number, blue: number): number {
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}
