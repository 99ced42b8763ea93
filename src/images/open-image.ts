import sharp, { type Sharp } from 'sharp';
import { LIMITS } from '../platform/limits.js';

// Every input is a buffer seen once, so libvips's cache would only hold memory.
sharp.cache(false);

/** An image's first frame, upright. Decode it only within the budget of `DecoderService`. */
export function openImage(bytes: Uint8Array): Sharp {
  return sharp(bytes, { autoOrient: true, failOn: 'none', limitInputPixels: LIMITS.imagePixels });
}
