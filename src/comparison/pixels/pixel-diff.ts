import type { Bitmap } from '../../images/bitmap.js';
import { distancesBetween } from './distances.js';
import { NO_PIXEL_CHANGED, type PixelFigures } from './pixel-figures.js';
import { findRegions } from './regions.js';
import { structuralSimilarity } from './ssim.js';

/** Measures how two pictures of one size differ. */
export function diffPixels(first: Bitmap, second: Bitmap): PixelFigures {
  const pixels = first.width * first.height;
  const distances = distancesBetween(first, second);
  const { changed, regions } = findRegions(distances, first);
  if (changed === 0 && distances.countAbove(0, pixels, 0) === 0) return NO_PIXEL_CHANGED;
  return {
    identical: false,
    changedRatio: round(changed / pixels),
    ssim: round(structuralSimilarity(first, second)),
    regions: regions.map((region) => ({ ...region, changedRatio: round(region.changedRatio) })),
  };
}

/** To significant digits, so that one changed pixel in millions is still more than none. */
function round(value: number): number {
  return Number(value.toPrecision(6));
}
