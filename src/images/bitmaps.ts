import sharp, { type Sharp } from 'sharp';
import type { Bitmap, Box, Dimensions } from './image.js';
import { openImage } from './open-image.js';

/** Stretches the image to the given size. */
export async function decodeBitmap(bytes: Uint8Array, size: Dimensions): Promise<Bitmap> {
  const { width, height } = size;
  const { data, info } = await openImage(bytes)
    .resize(width, height, { fit: 'fill' })
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width, height, channels: info.channels === 4 ? 4 : 3 };
}

/** The bitmap in a larger one that is transparent all around it. */
export async function padBitmap(bitmap: Bitmap, box: Box, size: Dimensions): Promise<Bitmap> {
  const { width, height } = size;
  const [right, bottom] = [width - box.x - box.width, height - box.y - box.height];
  const data = await sharp(bitmap.data, { raw: bitmap })
    .ensureAlpha()
    .extend({ left: box.x, top: box.y, right, bottom, background: 'transparent' })
    .raw()
    .toBuffer();
  return { data, width, height, channels: 4 };
}

export function encodePng(bitmap: Bitmap): Promise<Uint8Array> {
  return toPng(sharp(bitmap.data, { raw: bitmap }));
}

/** A PNG of two equally high bitmaps, on white, `gutter` pixels apart. */
export function joinAsPng(left: Bitmap, right: Bitmap, gutter: number): Promise<Uint8Array> {
  const size = { width: left.width + gutter + right.width, height: left.height };
  const canvas = sharp({ create: { ...size, channels: 3, background: 'white' } });
  const panels = [left, right].map((panel, position) => ({
    input: withoutLowestBits(panel.data),
    raw: panel,
    left: position * (left.width + gutter),
    top: 0,
  }));
  return toPng(canvas.composite(panels));
}

/**
 * Some generators hide their recipe in each sample's lowest bit. That bit is set to a copy of the
 * highest, which wipes the recipe and leaves black and white exact.
 */
function withoutLowestBits(samples: Uint8Array): Buffer {
  return Buffer.from(samples.map((sample) => (sample & 0xfe) | (sample >> 7)).buffer);
}

function toPng(drawing: Sharp): Promise<Uint8Array> {
  return drawing.removeAlpha().png({ compressionLevel: 3 }).toBuffer();
}
