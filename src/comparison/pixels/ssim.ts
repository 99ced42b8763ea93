import type { Bitmap } from '../../images/image.js';
import { shrinkToLuma } from './luma.js';

// The values of Wang, Bovik, Sheikh and Simoncelli (2004) and of their reference code.
const WINDOW = 11;
const SIGMA = 1.5;
const C1 = (0.01 * 255) ** 2;
const C2 = (0.03 * 255) ** 2;
const VIEWING_SIZE = 256;

/** SSIM needs four local means at each point, which are stored side by side: a, b, a² + b², ab. */
const MOMENTS = 4;

/** The mean structural similarity of the brightness of two pictures of one size; 1 if equal. */
export function structuralSimilarity(first: Bitmap, second: Bitmap): number {
  const factor = Math.max(1, Math.round(Math.min(first.width, first.height) / VIEWING_SIZE));
  const { width, height, values: a } = shrinkToLuma(first, factor);
  const { values: b } = shrinkToLuma(second, factor);
  const [across, down] = [gaussian(Math.min(WINDOW, width)), gaussian(Math.min(WINDOW, height))];
  const [columns, rows] = [width - across.length + 1, height - down.length + 1];

  // A Gaussian window can be applied in two passes: down the columns, then along the row.
  const moments = new Float64Array(MOMENTS * width);
  let total = 0;
  for (let y = 0; y < rows; y++) {
    blurDown(a.subarray(y * width), b.subarray(y * width), down, moments);
    for (let x = 0; x < columns; x++) total += similarityAt(moments, x, across);
  }
  return total / (columns * rows);
}

/** Fills `moments` with the weighted means of the first rows of `a` and `b`. */
function blurDown(
  a: Float32Array,
  b: Float32Array,
  weights: number[],
  moments: Float64Array,
): void {
  const width = moments.length / MOMENTS;
  for (let x = 0; x < width; x++) {
    let meanA = 0;
    let meanB = 0;
    let squares = 0;
    let product = 0;
    for (let row = 0; row < weights.length; row++) {
      const weight = weights[row] ?? 0;
      const valueA = a[row * width + x] ?? 0;
      const valueB = b[row * width + x] ?? 0;
      meanA += weight * valueA;
      meanB += weight * valueB;
      squares += weight * (valueA * valueA + valueB * valueB);
      product += weight * (valueA * valueB);
    }
    moments[MOMENTS * x] = meanA;
    moments[MOMENTS * x + 1] = meanB;
    moments[MOMENTS * x + 2] = squares;
    moments[MOMENTS * x + 3] = product;
  }
}

/** The similarity within the window that starts at column `x`. */
function similarityAt(moments: Float64Array, x: number, weights: number[]): number {
  let meanA = 0;
  let meanB = 0;
  let squares = 0;
  let product = 0;
  for (let column = 0; column < weights.length; column++) {
    const weight = weights[column] ?? 0;
    const at = MOMENTS * (x + column);
    meanA += weight * (moments[at] ?? 0);
    meanB += weight * (moments[at + 1] ?? 0);
    squares += weight * (moments[at + 2] ?? 0);
    product += weight * (moments[at + 3] ?? 0);
  }
  const meanSquares = meanA * meanA + meanB * meanB;
  const variances = squares - meanSquares;
  const covariance = product - meanA * meanB;
  return (
    ((2 * meanA * meanB + C1) * (2 * covariance + C2)) / ((meanSquares + C1) * (variances + C2))
  );
}

function gaussian(length: number): number[] {
  const weights = Array.from({ length }, (_, i) =>
    Math.exp(-((i - (length - 1) / 2) ** 2) / (2 * SIGMA ** 2)),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
