import type { Box, Dimensions } from '../../images/image.js';
import type { Brightness } from './brightness.js';

/** Where one picture lies in another, and how alike they are there, from -1 to 1. */
interface Overlap extends Box {
  likeness: number;
}

/** Cells a side of the grid that finds candidates, and of the one that refines the best. */
const [COARSE, FINE] = [8, 32];
/** Sizes are tried in these steps, from the one that fills the outer picture to a quarter of it. */
const SHARES = Array.from({ length: 18 }, (_, step) => 0.92 ** step);
const MIN_SIDE = 16;
const CANDIDATES = 6;
const FINEST_STEP = 1 / 32;
/** Leaves room for an outpainter's encoding and its blended seam. */
const MIN_LIKENESS = 0.8;

/** Finds `inner` in `outer` at any scale, as an outpaint holds its source, or a picture its crop. */
export function findOverlap(inner: Brightness, outer: Brightness): Overlap | undefined {
  if (Math.min(inner.width, inner.height, outer.width, outer.height) < MIN_SIDE) return undefined;
  const matcher = (cells: number): ((box: Box) => Overlap) => {
    const wanted = inner.edgesIn({ x: 0, y: 0, width: inner.width, height: inner.height }, cells);
    return ({ x, y, width, height }) => {
      const likeness = cosine(wanted, outer.edgesIn({ x, y, width, height }, cells));
      return { x, y, width, height, likeness };
    };
  };
  const [coarse, fine] = [matcher(COARSE), matcher(FINE)];
  const candidates = bestFirst(placesFor(inner, outer).map(coarse)).slice(0, CANDIDATES);
  const [best] = bestFirst(candidates.map((box) => fine(climb(box, coarse, outer))));
  // The fine search is slow, and cannot turn a poor match into a good one.
  const settled = best && best.likeness >= MIN_LIKENESS / 2 ? climb(best, fine, outer) : best;
  return settled && settled.likeness >= MIN_LIKENESS ? settled : undefined;
}

const bestFirst = (overlaps: Overlap[]): Overlap[] =>
  overlaps.sort((a, b) => b.likeness - a.likeness);

/** Boxes of the inner picture's shape, all over the outer one, two thirds of a cell apart. */
function placesFor(inner: Dimensions, outer: Dimensions): Box[] {
  const filling = Math.min(outer.width / inner.width, outer.height / inner.height);
  const offsets = (side: number, outerSide: number): number[] => {
    const steps = Math.max(1, Math.ceil((1.5 * COARSE * (outerSide - side)) / side));
    return Array.from({ length: steps + 1 }, (_, step) => ((outerSide - side) * step) / steps);
  };
  return SHARES.flatMap((share) => {
    const [width, height] = [inner.width * filling * share, inner.height * filling * share];
    if (Math.min(width, height) < MIN_SIDE) return [];
    const columns = offsets(width, outer.width);
    return offsets(height, outer.height).flatMap((y) =>
      columns.map((x) => ({ x, y, width, height })),
    );
  });
}

/** Moves and resizes the box for as long as that helps, in ever smaller steps. */
function climb(start: Box, match: (box: Box) => Overlap, outer: Dimensions): Overlap {
  let best = match(start);
  for (let step = start.width / FINE; step >= FINEST_STEP;) {
    const tries = [-step, step].flatMap((by) => {
      const { x, y, width, height } = best;
      const taller = (by * height) / width;
      return [
        { x: x + by, y, width, height },
        { x, y: y + by, width, height },
        { x: x - by / 2, y: y - taller / 2, width: width + by, height: height + taller },
      ];
    });
    const [next] = bestFirst(tries.map((box) => match(keptWithin(outer, box))));
    if (next && next.likeness > best.likeness && next.width >= MIN_SIDE) best = next;
    else step /= 2;
  }
  return best;
}

function keptWithin(outer: Dimensions, box: Box): Box {
  const shrink = Math.min(1, outer.width / box.width, outer.height / box.height);
  const [width, height] = [box.width * shrink, box.height * shrink];
  const x = Math.max(0, Math.min(box.x, outer.width - width));
  const y = Math.max(0, Math.min(box.y, outer.height - height));
  return { x, y, width, height };
}

function cosine(a: number[], b: number[]): number {
  let [product, squaresA, squaresB] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    const valueA = a[at] ?? 0;
    const valueB = b[at] ?? 0;
    product += valueA * valueB;
    squaresA += valueA * valueA;
    squaresB += valueB * valueB;
  }
  return product / Math.sqrt(squaresA * squaresB) || 0;
}
