import type { Sharp } from 'sharp';
import { INSIDE } from './fit-jpeg.js';
import { openImage } from './open-image.js';

/** Raise it when a thumbnail or a signature is made differently: all are then made again. */
export const THUMBNAIL_VERSION = 1;
export const THUMBNAIL_SIDE = 256;
export const SIGNATURE_SIDE = 12;

export interface Thumbnail {
  /** WebP. */
  picture: Buffer;
  /** The picture as `squarePixels` of `SIGNATURE_SIDE`. */
  signature: Buffer;
}

export async function makeThumbnail(image: Sharp): Promise<Thumbnail> {
  const picture = await image
    .resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE, INSIDE)
    .webp({ quality: 85, effort: 2, smartSubsample: true })
    .toBuffer();
  return { picture, signature: await squarePixels(openImage(picture), SIGNATURE_SIDE) };
}

/** The image on white and stretched to a square, as three bytes for each pixel. */
export function squarePixels(image: Sharp, side: number): Promise<Buffer> {
  return image
    .flatten({ background: 'white' })
    .resize(side, side, { fit: 'fill', fastShrinkOnLoad: false })
    .toColourspace('srgb')
    .raw()
    .toBuffer();
}
