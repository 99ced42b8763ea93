import type { Bitmap } from '../../images/image.js';
import type { VisualDto } from '../dto/visual.dto.js';
import { distancesBetween } from './distances.js';
import { findRegions, round } from './regions.js';
import { structuralSimilarity } from './ssim.js';

export type PixelFigures = Pick<VisualDto, 'identical' | 'changedRatio' | 'ssim' | 'regions'>;

export const NO_PIXEL_CHANGED = { identical: true, changedRatio: 0, ssim: 1, regions: [] };

/** Measures how two pictures of one size differ. */
export function diffPixels(first: Bitmap, second: Bitmap): PixelFigures {
  const distances = distancesBetween(first, second);
  const { changed, regions } = findRegions(distances, first);
  if (changed === 0 && !distances.some(Boolean)) return NO_PIXEL_CHANGED;
  return {
    identical: false,
    changedRatio: round(changed / distances.length),
    ssim: round(structuralSimilarity(first, second)),
    regions,
  };
}
