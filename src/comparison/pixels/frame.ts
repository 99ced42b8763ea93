import { isSameSize } from '../../generators/recipe.js';
import { decodeBitmap } from '../../images/bitmaps.js';
import type { Box, Dimensions } from '../../images/image.js';
import { formatSize } from '../diff/format-values.js';
import type { VisualDto } from '../dto/visual.dto.js';
import { Brightness } from './brightness.js';
import { findOverlap } from './overlap.js';

/** An original's bytes, and its size as displayed. */
export interface EncodedImage extends Dimensions {
  bytes: Uint8Array;
}

/** The size at which two pictures are compared, and where each lies in it. */
export type Frame = Pick<VisualDto, 'width' | 'height' | 'resized' | 'note' | 'boxes'>;

/** Two bitmaps of this size take 128 MiB. */
const MAX_PIXELS = 4096 * 4096;
const SEARCHED_PIXELS = 1024 * 1024;
/** Generators round a side to a multiple of 8 or 64, so shapes this close count as one. */
const SHAPE_TOLERANCE = 0.02;
/** A blended seam makes a picture seem this much smaller or larger than it is. */
const SCALE_TOLERANCE = 0.005;

/** Lines up two pictures of different sizes if one holds the other, and else resizes them. */
export async function findFrame(first: EncodedImage, second: EncodedImage): Promise<Frame> {
  if (isSameSize(first, second)) return commonFrame(first, second);
  const searchable = async (image: EncodedImage): Promise<Brightness> =>
    new Brightness(await decodeBitmap(image.bytes, within(SEARCHED_PIXELS, image)));
  const [a, b] = await Promise.all([searchable(first), searchable(second)]);
  const [inSecond, inFirst] = [findOverlap(a, b), findOverlap(b, a)];
  const isFirstInside = (inSecond?.likeness ?? 0) >= (inFirst?.likeness ?? 0);
  const lined = isFirstInside
    ? inSecond && lineUp(first, second, scaled(inSecond, second.width / b.width))
    : inFirst && lineUp(second, first, scaled(inFirst, first.width / a.width));
  if (!lined) return commonFrame(first, second);

  const { inner, outer, resized } = lined;
  const note = `The ${isFirstInside ? 'first' : 'second'} picture is a part of the other, so they were lined up at ${formatSize(outer)}. What lies around it counts as changed.`;
  const boxes = isFirstInside ? [inner, outer] : [outer, inner];
  return { width: outer.width, height: outer.height, resized, note, boxes };
}

/** Both at the smaller one's size, as enlarging invents detail. */
export function commonFrame(first: Dimensions, second: Dimensions): Frame {
  // The width settles a tie, so that the order of the two makes no difference.
  const order = areaOf(first) - areaOf(second) || first.width - second.width;
  const size = within(MAX_PIXELS, order <= 0 ? first : second);
  if (isSameSize(first, size) && isSameSize(second, size)) return { ...size, resized: false };

  const stretch = (first.width * second.height) / (first.height * second.width);
  const caveat =
    Math.abs(Math.log(stretch)) > SHAPE_TOLERANCE
      ? '; their shapes differ, so one was stretched and the figures overstate the change'
      : '';
  const note = `The pictures are ${formatSize(first)} and ${formatSize(second)}, and were resized to ${formatSize(size)} to be compared${caveat}.`;
  return { ...size, resized: true, note };
}

/**
 * Both boxes in whole pixels of the picture that has less detail. `found` is in the outer one's
 * pixels. Undefined if the one is just the other at another size.
 */
function lineUp(
  inner: Dimensions,
  outer: Dimensions,
  found: Box,
): { inner: Box; outer: Box; resized: boolean } | undefined {
  const isOneScale = Math.abs(found.width / inner.width - 1) < SCALE_TOLERANCE;
  const share = Math.min(found.width / outer.width, found.height / outer.height);
  if (!isOneScale && share > 1 - SHAPE_TOLERANCE) return undefined;

  const zoom = isOneScale ? 1 : found.width / inner.width;
  const scale = Math.min(1, 1 / zoom, Math.sqrt(MAX_PIXELS / areaOf(outer)));
  const place = (start: number, side: keyof Dimensions): [number, number, number] => {
    const whole = Math.round(outer[side] * scale);
    const part = Math.min(whole, Math.round(inner[side] * zoom * scale));
    const offset = Math.round((start + found[side] / 2) * scale - part / 2);
    return [Math.max(0, Math.min(offset, whole - part)), part, whole];
  };
  const [x, width, wholeWidth] = place(found.x, 'width');
  const [y, height, wholeHeight] = place(found.y, 'height');
  return {
    inner: { x, y, width, height },
    outer: { x: 0, y: 0, width: wholeWidth, height: wholeHeight },
    resized: zoom !== 1 || scale !== 1,
  };
}

function within(maxPixels: number, size: Dimensions): Dimensions {
  const scale = Math.min(1, Math.sqrt(maxPixels / areaOf(size)));
  return {
    width: Math.max(1, Math.floor(size.width * scale)),
    height: Math.max(1, Math.floor(size.height * scale)),
  };
}

function scaled({ x, y, width, height }: Box, by: number): Box {
  return { x: x * by, y: y * by, width: width * by, height: height * by };
}

function areaOf({ width, height }: Dimensions): number {
  return width * height;
}
