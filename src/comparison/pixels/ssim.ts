import type { Bitmap } from '../../images/bitmap.js';
import { asFloats, allocate } from './kernels.js';
import { type LumaPlane, shrinkToLuma } from './luma.js';

// The values of Wang, Bovik, Sheikh and Simoncelli (2004) and of their reference code.
const WINDOW = 11;
const SIGMA = 1.5;
const C1 = (0.01 * 255) ** 2;
const C2 = (0.03 * 255) ** 2;
const VIEWING_SIZE = 256;

/** The local means that SSIM needs, side by side for each column: of a, b, a² + b², and ab. */
const MOMENTS = 4;
const COLUMN_BYTES = MOMENTS * Float64Array.BYTES_PER_ELEMENT;

/** The mean structural similarity of the brightness of two pictures of one size; 1 if equal. */
export function structuralSimilarity(first: Bitmap, second: Bitmap): number {
  const factor = Math.max(1, Math.round(Math.min(first.width, first.height) / VIEWING_SIZE));
  const [a, b] = [shrinkToLuma(first, factor), shrinkToLuma(second, factor)];
  const across = gaussian(Math.min(WINDOW, a.width));
  const down = gaussian(Math.min(WINDOW, a.height));
  const columns = a.width - across.length + 1;
  const rows = a.height - down.length + 1;

  // The window is separable, so only a ring of the last rows, blurred across, is held at a time.
  const rowBytes = COLUMN_BYTES * columns;
  const { kernels, row, ring, weights } = allocate({
    row: COLUMN_BYTES * a.width,
    ring: rowBytes * down.length,
    weights: WINDOW * Float64Array.BYTES_PER_ELEMENT,
  });
  const [moments, taps] = [asFloats(row), asFloats(weights)];
  const blur = (from: number, step: number, window: number[], to: number): void => {
    taps.set(window);
    kernels.convolve(from, step, weights.byteOffset, window.length, to, columns);
  };
  let total = 0;
  for (let y = 0; y < a.height; y++) {
    const slot = y % down.length;
    writeMoments(a, b, y, moments);
    blur(row.byteOffset, COLUMN_BYTES, across, ring.byteOffset + slot * rowBytes);
    if (y < down.length - 1) continue;
    // The weights turn with the ring, so that the last one falls on the newest row.
    const turned = [...down.slice(-slot - 1), ...down.slice(0, -slot - 1)];
    blur(ring.byteOffset, rowBytes, turned, row.byteOffset);
    total += sumSimilarity(moments.subarray(0, MOMENTS * columns));
  }
  return total / (columns * rows);
}

function writeMoments(a: LumaPlane, b: LumaPlane, y: number, out: Float64Array): void {
  const [{ values: as, width }, { values: bs }] = [a, b];
  for (let x = 0; x < width; x++) {
    const valueA = as[y * width + x] ?? 0;
    const valueB = bs[y * width + x] ?? 0;
    out[MOMENTS * x] = valueA;
    out[MOMENTS * x + 1] = valueB;
    out[MOMENTS * x + 2] = valueA * valueA + valueB * valueB;
    out[MOMENTS * x + 3] = valueA * valueB;
  }
}

function sumSimilarity(means: Float64Array): number {
  let total = 0;
  for (let at = 0; at < means.length; at += MOMENTS) {
    const meanA = means[at] ?? 0;
    const meanB = means[at + 1] ?? 0;
    const meanSquares = meanA * meanA + meanB * meanB;
    const variances = (means[at + 2] ?? 0) - meanSquares;
    const covariance = (means[at + 3] ?? 0) - meanA * meanB;
    total +=
      ((2 * meanA * meanB + C1) * (2 * covariance + C2)) / ((meanSquares + C1) * (variances + C2));
  }
  return total;
}

function gaussian(length: number): number[] {
  const weights = Array.from({ length }, (_, i) =>
    Math.exp(-((i - (length - 1) / 2) ** 2) / (2 * SIGMA ** 2)),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
