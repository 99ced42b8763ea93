import type { Dimensions } from './image.js';

/** Rows of pixels, each red, green, blue and perhaps alpha in 8 bits, not premultiplied. */
export interface Bitmap extends Dimensions {
  data: Uint8Array;
  channels: 3 | 4;
}
