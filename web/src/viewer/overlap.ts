import { isSameSize } from '../../../src/generators/recipe.js';
import type { Box, Point, Size } from './zoom.js';

/** A picture that gives its brightness, row by row, at any size. */
export interface Sampled extends Size {
  brightness: (size: Size) => ArrayLike<number>;
}

interface Match extends Box {
  correlation: number;
}

/** The search tries every offset at the first size, then refines the best at each doubled size. */
const SIDES = { first: 64, last: 2048 };
const SAMPLES_A_SIDE = 48;
const MIN_SAMPLES_A_SIDE = 8;
/** Leaves room for an outpainter's encoding and its blended seam. */
const MIN_CORRELATION = 0.93;

/**
 * Where A lies in B's pixels, if one of them holds the other, as an outpaint holds its source. The
 * inner one is looked for at its own size, and at the size that fills the outer.
 */
export function findOverlap(a: Sampled, b: Sampled): Box | undefined {
  const matches = [
    ...matchesWithin(a, b),
    ...matchesWithin(b, a).map(({ x, y, width, correlation }) => {
      const scale = b.width / width;
      const size = { width: a.width * scale, height: a.height * scale };
      return { x: -x * scale, y: -y * scale, ...size, correlation };
    }),
  ];
  const [best] = matches.sort((one, other) => other.correlation - one.correlation);
  if (!best || best.correlation < MIN_CORRELATION) return undefined;
  return { x: best.x, y: best.y, width: best.width, height: best.height };
}

function matchesWithin(inner: Sampled, outer: Sampled): Match[] {
  const filling = Math.min(outer.width / inner.width, outer.height / inner.height);
  return (filling > 1 ? [1, filling] : [filling]).flatMap(
    (scale) => locate(inner, scale, outer) ?? [],
  );
}

function locate(inner: Sampled, scale: number, outer: Sampled): Match | undefined {
  const size = { width: inner.width * scale, height: inner.height * scale };
  const longSide = Math.max(outer.width, outer.height);
  let best: Match | undefined;
  for (let side = SIDES.first; side <= SIDES.last && (!best || side < 2 * longSide); side *= 2) {
    const shrink = Math.min(1, side / longSide);
    const [small, large] = [shrunk(size, shrink), shrunk(outer, shrink)];
    if (Math.min(small.width, small.height) < MIN_SAMPLES_A_SIDE) return undefined;
    const correlate = correlator(inner, small, outer, large);
    const columns = offsets(large.width - small.width, best && best.x * shrink);
    const rows = offsets(large.height - small.height, best && best.y * shrink);
    best = undefined;
    for (const y of rows) {
      for (const x of columns) {
        const correlation = correlate({ x, y });
        if (best && correlation <= best.correlation) continue;
        best = { x: x / shrink, y: y / shrink, ...size, correlation };
      }
    }
    // Refining is the slow part, and cannot save a poor match.
    if (!best || best.correlation < MIN_CORRELATION / 2) return undefined;
    if (isSameSize(size, outer)) break;
  }
  return best;
}

const shrunk = ({ width, height }: Size, by: number): Size => ({
  width: Math.round(width * by),
  height: Math.round(height * by),
});

/** The offsets to try: all from 0 to `room`, or only those near an earlier estimate. */
function offsets(room: number, estimate?: number): number[] {
  const all = Array.from({ length: room + 1 }, (_, offset) => offset);
  return estimate === undefined ? all : all.filter((offset) => Math.abs(offset - estimate) <= 3);
}

/** Pearson's correlation over a grid of points, which a change of exposure leaves alone. */
function correlator(
  inner: Sampled,
  small: Size,
  outer: Sampled,
  large: Size,
): (offset: Point) => number {
  const [inside, outside] = [inner.brightness(small), outer.brightness(large)];
  const stepX = Math.ceil(small.width / SAMPLES_A_SIDE);
  const stepY = Math.ceil(small.height / SAMPLES_A_SIDE);
  return (offset) => {
    let [count, sumA, sumB, sumAA, sumBB, sumAB] = [0, 0, 0, 0, 0, 0];
    for (let y = 0; y < small.height; y += stepY) {
      for (let x = 0; x < small.width; x += stepX) {
        const a = inside[y * small.width + x] ?? 0;
        const b = outside[(y + offset.y) * large.width + x + offset.x] ?? 0;
        count++;
        sumA += a;
        sumB += b;
        sumAA += a * a;
        sumBB += b * b;
        sumAB += a * b;
      }
    }
    const spread = Math.sqrt((count * sumAA - sumA ** 2) * (count * sumBB - sumB ** 2));
    return spread > 0 ? (count * sumAB - sumA * sumB) / spread : 0;
  };
}
