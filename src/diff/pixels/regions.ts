import type { Dimensions } from '../recipe.js';
import { CHANGE_THRESHOLD } from './distances.js';

export interface Region extends Dimensions {
  x: number;
  y: number;
  /** The share of the box's own pixels that changed. */
  changedRatio: number;
}

/** The changed pixels of one cell of the grid, or of several that touch. Bounds are inclusive. */
interface Patch {
  left: number;
  top: number;
  right: number;
  bottom: number;
  changed: number;
}

const CELLS_ACROSS = 64;
const SMALLEST_CELL = 4;
const MAX_REGIONS = 10;

/** Counts the changed pixels, and boxes the largest groups of them, largest first. */
export function findRegions(
  distances: Uint8Array,
  size: Dimensions,
): { changed: number; regions: Region[] } {
  const cell = Math.max(SMALLEST_CELL, Math.ceil(Math.max(size.width, size.height) / CELLS_ACROSS));
  // A spare column keeps the last cell of a row from touching the first of the next.
  const stride = Math.ceil(size.width / cell) + 1;
  const cells = new Map<number, Patch>();
  for (let row = 0; row * cell < size.height; row++) {
    for (let column = 0; column * cell < size.width; column++) {
      const patch = scanCell(distances, size, column * cell, row * cell, cell);
      if (patch.changed > 0) cells.set(row * stride + column, patch);
    }
  }

  const groups = joinNeighbours(cells, stride).sort((a, b) => b.changed - a.changed);
  const boxes: Patch[] = [];
  for (const group of groups) {
    const host = boxes.find((box) => contains(box, group));
    if (host) host.changed += group.changed;
    else if (boxes.length < MAX_REGIONS) boxes.push({ ...group });
  }
  return {
    changed: groups.reduce((sum, group) => sum + group.changed, 0),
    regions: boxes.map(({ left, top, right, bottom, changed }) => {
      const [width, height] = [right - left + 1, bottom - top + 1];
      return { x: left, y: top, width, height, changedRatio: changed / (width * height) };
    }),
  };
}

function scanCell(
  distances: Uint8Array,
  { width, height }: Dimensions,
  x0: number,
  y0: number,
  cell: number,
): Patch {
  const patch = { left: width, top: height, right: 0, bottom: 0, changed: 0 };
  const [x1, y1] = [Math.min(width, x0 + cell), Math.min(height, y0 + cell)];
  for (let y = y0; y < y1; y++) {
    const row = y * width;
    let changed = 0;
    for (let x = x0; x < x1; x++) changed += changeAt(distances, row + x);
    if (changed === 0) continue;
    let first = x0;
    let last = x1 - 1;
    while (!changeAt(distances, row + first)) first++;
    while (!changeAt(distances, row + last)) last--;
    absorb(patch, { left: first, top: y, right: last, bottom: y, changed });
  }
  return patch;
}

/** 1 for a changed pixel and 0 for another, from the sign bit. */
function changeAt(distances: Uint8Array, position: number): number {
  return (CHANGE_THRESHOLD - (distances[position] ?? 0)) >>> 31;
}

function joinNeighbours(cells: Map<number, Patch>, stride: number): Patch[] {
  const steps = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1];
  const groups: Patch[] = [];
  for (const [first, group] of cells) {
    cells.delete(first);
    const reached = [first];
    for (const position of reached) {
      for (const step of steps) {
        const neighbour = cells.get(position + step);
        if (!neighbour) continue;
        cells.delete(position + step);
        reached.push(position + step);
        absorb(group, neighbour);
      }
    }
    groups.push(group);
  }
  return groups;
}

function absorb(patch: Patch, other: Patch): void {
  patch.left = Math.min(patch.left, other.left);
  patch.top = Math.min(patch.top, other.top);
  patch.right = Math.max(patch.right, other.right);
  patch.bottom = Math.max(patch.bottom, other.bottom);
  patch.changed += other.changed;
}

function contains(box: Patch, other: Patch): boolean {
  return (
    box.left <= other.left &&
    box.top <= other.top &&
    box.right >= other.right &&
    box.bottom >= other.bottom
  );
}
