import { openImage } from './open-image.js';
import { squarePixels } from './thumbnail.js';

const SIDE = 64;
const CELLS = Array.from({ length: SIDE * SIDE }, (_, cell) => cell);
/** How far a colour, from 0 to 255, may shift. Inpainting changes even the unmasked part a little. */
const TOLERANCE = 12;
const MIN_KEPT = 0.4;
const MIN_KEPT_EDGES = 0.25;

/** A picture's colours on a coarse grid. */
export function gridOf(picture: Buffer): Promise<Buffer> {
  return squarePixels(openImage(picture), SIDE);
}

/** Which of these grids, oldest first, an inpaint was made from; -1 if it keeps little of any. */
export function paintedOver(inpaint: Buffer, candidates: Buffer[]): number {
  let source: Buffer | undefined;
  for (const candidate of candidates) {
    if (!keepsMuchOf(inpaint, candidate)) continue;
    if (!source || keepsChanges(inpaint, source, candidate)) source = candidate;
  }
  return source ? candidates.indexOf(source) : -1;
}

function keepsMuchOf(inpaint: Buffer, picture: Buffer): boolean {
  // Unrelated pictures can share a plain background, so its edges have to be kept too.
  const edges = CELLS.filter(
    (cell) => cell % SIDE > 0 && distance(picture, picture, cell, cell - 1) > TOLERANCE,
  );
  return (
    countKept(inpaint, picture, CELLS) >= MIN_KEPT * CELLS.length &&
    countKept(inpaint, picture, edges) >= MIN_KEPT_EDGES * edges.length
  );
}

/** Whether the inpaint has what `later` changed. If not, `later` is just another try at that area. */
function keepsChanges(inpaint: Buffer, earlier: Buffer, later: Buffer): boolean {
  const changed = CELLS.filter((cell) => distance(earlier, later, cell) > 2 * TOLERANCE);
  return countKept(inpaint, later, changed) > changed.length / 2;
}

function countKept(inpaint: Buffer, picture: Buffer, cells: number[]): number {
  return cells.filter((cell) => distance(inpaint, picture, cell) <= TOLERANCE).length;
}

function distance(one: Buffer, other: Buffer, cell: number, otherCell = cell): number {
  const apart = (channel: number): number =>
    Math.abs((one[cell * 3 + channel] ?? 0) - (other[otherCell * 3 + channel] ?? 0));
  return Math.max(apart(0), apart(1), apart(2));
}
