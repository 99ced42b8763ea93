import { Injectable } from '@nestjs/common';
import sharp, { type Sharp } from 'sharp';
import type { Bitmap } from '../diff/pixels/bitmap.js';
import type { Dimensions } from '../diff/recipe.js';
import { DecoderService } from './decoder.service.js';
import { fitJpeg } from './fit-jpeg.js';
import type { ImageFacts, Picture } from './image.js';

export type ImagePair = readonly [ImageFacts, ImageFacts];

const PANEL = { width: 2048, height: 1024 };
const GUTTER = 16;

/** Decodes two originals at once, to be compared. */
@Injectable()
export class BitmapsService {
  constructor(private readonly decoder: DecoderService) {}

  /** Stretches both to `size`. They count against the pixel budget until `work` ends. */
  read<Result>(
    images: ImagePair,
    size: Dimensions,
    work: (first: Bitmap, second: Bitmap) => Promise<Result>,
  ): Promise<Result> {
    return this.decoder.decode(images, async (first, second) =>
      work(...(await Promise.all([toBitmap(first, size), toBitmap(second, size)]))),
    );
  }

  /** Like `read`, where `paint` makes one bitmap of the two. */
  draw(
    images: ImagePair,
    size: Dimensions,
    paint: (first: Bitmap, second: Bitmap) => Promise<Bitmap>,
  ): Promise<Picture> {
    return this.read(images, size, async (first, second) => {
      const painted = await paint(first, second);
      return toPng(sharp(painted.data, { raw: layoutOf(painted) }));
    });
  }

  /** The first on the left and the second on the right, equally high, on white. */
  sideBySide(images: ImagePair): Promise<Picture> {
    const heights = images.map((image) =>
      Math.min(image.height, Math.floor((PANEL.width * image.height) / image.width)),
    );
    const height = Math.max(1, Math.min(PANEL.height, ...heights));
    const panelOf = (image: ImageFacts): Dimensions => {
      const width = Math.round((height * image.width) / image.height);
      return { width: Math.max(1, Math.min(PANEL.width, width)), height };
    };
    return this.decoder.decode(images, async (first, second) => {
      const [left, right] = await Promise.all([
        toBitmap(first, panelOf(images[0])),
        toBitmap(second, panelOf(images[1])),
      ]);
      const width = left.width + GUTTER + right.width;
      const canvas = sharp({ create: { width, height, channels: 3, background: 'white' } });
      const place = (panel: Bitmap, x: number) =>
        ({ input: Buffer.from(panel.data), raw: layoutOf(panel), left: x, top: 0 }) as const;
      return toPng(canvas.composite([place(left, 0), place(right, left.width + GUTTER)]));
    });
  }

  /** One of these drawings as a JPEG that a chat host takes. */
  fitForChat(drawing: Picture, maxSize: number, maxBytes: number): Promise<Picture> {
    return fitJpeg(sharp(drawing.bytes), maxSize, maxBytes);
  }
}

async function toBitmap(opened: Sharp, { width, height }: Dimensions): Promise<Bitmap> {
  // Unlike a Buffer from sharp, this array can be handed to a worker without a copy.
  const { data } = await opened
    .resize(width, height, { fit: 'fill' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toUint8Array();
  return { data, width, height };
}

function layoutOf({ width, height }: Bitmap): Dimensions & { channels: 4 } {
  return { width, height, channels: 4 };
}

async function toPng(drawing: Sharp): Promise<Picture> {
  const bytes = await drawing.removeAlpha().png({ compressionLevel: 3 }).toBuffer();
  return { bytes, mimeType: 'image/png' };
}
