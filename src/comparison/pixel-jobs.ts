// These decode on the worker thread too: handing it pixels would copy them on the main one.
import type { Bitmap } from '../images/bitmap.js';
import { decodeBitmap, encodePng, joinAsPng } from '../images/bitmaps.js';
import type { Dimensions } from '../images/image.js';
import { freeBytes } from '../platform/common/free-bytes.js';
import { commonSize } from './common-size.js';
import { drawHeatMap } from './pixels/heat-map.js';
import { diffPixels } from './pixels/pixel-diff.js';
import type { PixelFigures } from './pixels/pixel-figures.js';

/** An original's bytes, and its size as displayed. */
export interface EncodedImage extends Dimensions {
  bytes: Uint8Array;
}

const PANEL = { width: 2048, height: 1024 };
const GUTTER = 16;

export async function measure(first: EncodedImage, second: EncodedImage): Promise<PixelFigures> {
  return diffPixels(...(await atCommonSize(first, second)));
}

export async function heatMap(first: EncodedImage, second: EncodedImage): Promise<Uint8Array> {
  return encodePng(drawHeatMap(...(await atCommonSize(first, second))));
}

export async function sideBySide(first: EncodedImage, second: EncodedImage): Promise<Uint8Array> {
  const tallestFit = ({ width, height }: Dimensions): number =>
    Math.min(height, PANEL.height, Math.floor((PANEL.width * height) / width));
  const height = Math.max(1, Math.min(tallestFit(first), tallestFit(second)));
  const panelOf = (image: EncodedImage): Promise<Bitmap> => {
    const width = Math.min(PANEL.width, Math.round((height * image.width) / image.height));
    return decodeAndFree(image, { width: Math.max(1, width), height });
  };
  const [left, right] = await Promise.all([panelOf(first), panelOf(second)]);
  return joinAsPng(left, right, GUTTER);
}

function atCommonSize(first: EncodedImage, second: EncodedImage): Promise<[Bitmap, Bitmap]> {
  const size = commonSize(first, second);
  return Promise.all([decodeAndFree(first, size), decodeAndFree(second, size)]);
}

async function decodeAndFree({ bytes }: EncodedImage, size: Dimensions): Promise<Bitmap> {
  const bitmap = await decodeBitmap(bytes, size);
  freeBytes(bytes);
  return bitmap;
}
