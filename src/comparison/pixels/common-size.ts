import { isSameSize } from '../../generators/recipe.js';
import type { Dimensions } from '../../images/image.js';
import { formatSize } from '../diff/describe-changes.js';
import type { VisualDto } from '../dto/visual.dto.js';

/** Two bitmaps of this size take 128 MiB. */
const MAX_PIXELS = 4096 * 4096;
/** Generators round a side to a multiple of 8 or 64, so shapes this close count as one. */
const SHAPE_TOLERANCE = 0.02;

type CommonSize = Pick<VisualDto, 'width' | 'height' | 'resized' | 'note'>;

/** The size at which two pictures are compared: the smaller one's, as enlarging invents detail. */
export function commonSize(first: Dimensions, second: Dimensions): CommonSize {
  const areaOf = ({ width, height }: Dimensions): number => width * height;
  // The width settles a tie, so that the order of the two makes no difference.
  const order = areaOf(first) - areaOf(second) || first.width - second.width;
  const smaller = order <= 0 ? first : second;
  const scale = Math.min(1, Math.sqrt(MAX_PIXELS / areaOf(smaller)));
  const size = {
    width: Math.max(1, Math.floor(smaller.width * scale)),
    height: Math.max(1, Math.floor(smaller.height * scale)),
  };
  if (isSameSize(first, size) && isSameSize(second, size)) return { ...size, resized: false };

  const stretch = (first.width * second.height) / (first.height * second.width);
  const caveat =
    Math.abs(Math.log(stretch)) > SHAPE_TOLERANCE
      ? '; their shapes differ, so one was stretched and the figures overstate the change'
      : '';
  const note = `The pictures are ${formatSize(first)} and ${formatSize(second)}, and were resized to ${formatSize(size)} to be compared${caveat}.`;
  return { ...size, resized: true, note };
}
