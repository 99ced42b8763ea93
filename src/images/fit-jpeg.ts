import sharp, { type ResizeOptions, type Sharp } from 'sharp';
import type { Picture } from './image.js';

export const INSIDE: ResizeOptions = { fit: 'inside', withoutEnlargement: true };

const SMALLEST_SIZE = 8;
const QUALITY = 75;

/** The largest JPEG of up to `maxSize` pixels a side that fits in `maxBytes`. */
export async function fitJpeg(source: Sharp, maxSize: number, maxBytes: number): Promise<Picture> {
  const { data, info } = await source
    .resize(maxSize, maxSize, INSIDE)
    .flatten({ background: 'white' })
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  const raw = { width: info.width, height: info.height, channels: info.channels };

  for (let size = Math.max(raw.width, raw.height); ;) {
    const bytes = await sharp(data, { raw })
      .resize(size, size, INSIDE)
      .jpeg({ quality: QUALITY })
      .toBuffer();
    if (bytes.length <= maxBytes || size <= SMALLEST_SIZE) return { bytes, mimeType: 'image/jpeg' };
    // A JPEG's length goes roughly with its area.
    size = Math.max(SMALLEST_SIZE, Math.floor(0.95 * size * Math.sqrt(maxBytes / bytes.length)));
  }
}

/** `fitJpeg` for a picture that Pentimento drew itself. */
export function fitDrawing(drawn: Picture, maxSize: number, maxBytes: number): Promise<Picture> {
  return fitJpeg(sharp(drawn.bytes), maxSize, maxBytes);
}
