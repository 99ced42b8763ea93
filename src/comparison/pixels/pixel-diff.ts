import type { Bitmap, Dimensions } from '../../images/image.js';
import type { RegionDto, VisualDto } from '../dto/visual.dto.js';
import { CHANGE_THRESHOLD, distancesBetween } from './distances.js';
import { structuralSimilarity } from './ssim.js';

export type PixelFigures = Pick<VisualDto, 'identical' | 'changedRatio' | 'ssim' | 'regions'>;

export const NO_PIXEL_CHANGED = { identical: true, changedRatio: 0, ssim: 1, regions: [] };

/** The changed pixels of one cell of the grid, or of several that touch. Bounds are inclusive. */
interface ChangedArea {
  left: number;
  top: number;
  right: number;
  bottom: number;
  changed: number;
}

const CELLS_ACROSS = 64;
const SMALLEST_CELL = 4;
const MAX_REGIONS = 10;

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

/** Counts the changed pixels, and boxes the largest groups of them, largest first. */
function findRegions(
  distances: Uint8Array,
  size: Dimensions,
): { changed: number; regions: RegionDto[] } {
  const cell = Math.max(SMALLEST_CELL, Math.ceil(Math.max(size.width, size.height) / CELLS_ACROSS));
  // A spare column keeps the last cell of a row from touching the first of the next.
  const stride = Math.ceil(size.width / cell) + 1;
  const cells = new Map<number, ChangedArea>();
  for (let row = 0; row * cell < size.height; row++) {
    for (let column = 0; column * cell < size.width; column++) {
      const area = scanCell(distances, size, column * cell, row * cell, cell);
      if (area.changed > 0) cells.set(row * stride + column, area);
    }
  }

  const groups = joinNeighbours(cells, stride).sort((a, b) => b.changed - a.changed);
  const boxes: ChangedArea[] = [];
  for (const group of groups) {
    const enclosing = boxes.find((box) => contains(box, group));
    if (enclosing) enclosing.changed += group.changed;
    else if (boxes.length < MAX_REGIONS) boxes.push({ ...group });
  }
  return {
    changed: groups.reduce((sum, group) => sum + group.changed, 0),
    regions: boxes.map(({ left, top, right, bottom, changed }) => {
      const [width, height] = [right - left + 1, bottom - top + 1];
      return { x: left, y: top, width, height, changedRatio: round(changed / (width * height)) };
    }),
  };
}

function scanCell(
  distances: Uint8Array,
  { width, height }: Dimensions,
  x0: number,
  y0: number,
  cell: number,
): ChangedArea {
  const x1 = Math.min(width, x0 + cell);
  const y1 = Math.min(height, y0 + cell);
  const area = { left: x1, top: height, right: x0, bottom: 0, changed: 0 };
  for (let y = y0; y < y1; y++) {
    const row = y * width;
    const changed = countChanged(distances, row + x0, row + x1);
    if (changed === 0) continue;
    area.changed += changed;
    area.top = Math.min(area.top, y);
    area.bottom = y;
    // Only the pixels outside the box so far can widen it.
    for (let x = x0; x < area.left; x++) {
      if ((distances[row + x] ?? 0) > CHANGE_THRESHOLD) area.left = x;
    }
    for (let x = x1 - 1; x > area.right; x--) {
      if ((distances[row + x] ?? 0) > CHANGE_THRESHOLD) area.right = x;
    }
  }
  return area;
}

function countChanged(distances: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if ((distances[at] ?? 0) > CHANGE_THRESHOLD) count++;
  return count;
}

function joinNeighbours(cells: Map<number, ChangedArea>, stride: number): ChangedArea[] {
  const steps = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1];
  const groups: ChangedArea[] = [];
  for (const [first, group] of cells) {
    cells.delete(first);
    const reached = [first];
    for (const position of reached) {
      for (const step of steps) {
        const neighbour = cells.get(position + step);
        if (!neighbour) continue;
        cells.delete(position + step);
        reached.push(position + step);
        mergeInto(group, neighbour);
      }
    }
    groups.push(group);
  }
  return groups;
}

function mergeInto(area: ChangedArea, other: ChangedArea): void {
  area.left = Math.min(area.left, other.left);
  area.top = Math.min(area.top, other.top);
  area.right = Math.max(area.right, other.right);
  area.bottom = Math.max(area.bottom, other.bottom);
  area.changed += other.changed;
}

function contains({ left, top, right, bottom }: ChangedArea, other: ChangedArea): boolean {
  return left <= other.left && top <= other.top && right >= other.right && bottom >= other.bottom;
}

/** To significant digits, so that one changed pixel in millions is still more than none. */
function round(value: number): number {
  return Number(value.toPrecision(6));
}
