import type { Dimensions } from '../recipe.js';
import { lumaOf, onWhite, pixelsOf, type Bitmap } from './bitmap.js';

// The values of Wang, Bovik, Sheikh and Simoncelli (2004) and of their reference code.
const WINDOW = 11;
const SIGMA = 1.5;
const C1 = (0.01 * 255) ** 2;
const C2 = (0.03 * 255) ** 2;
const VIEWING_SIZE = 256;

interface Plane extends Dimensions {
  values: Float32Array;
}

/** The mean structural similarity of the brightness of two pictures of one size; 1 if equal. */
export function structuralSimilarity(first: Bitmap, second: Bitmap): number {
  const factor = Math.max(1, Math.round(Math.min(first.width, first.height) / VIEWING_SIZE));
  const [a, b] = [shrinkToLuma(first, factor), shrinkToLuma(second, factor)];
  const across = gaussian(Math.min(WINDOW, a.width));
  const down = gaussian(Math.min(WINDOW, a.height));
  const columns = a.width - across.length + 1;
  const rows = a.height - down.length + 1;

  // The window is separable, so only as many blurred rows as it is high are held at a time.
  const moments = new Float64Array(4 * columns * down.length);
  let total = 0;
  for (let y = 0; y < a.height; y++) {
    blurRow(a, b, y, across, moments.subarray(4 * columns * (y % down.length)));
    if (y >= down.length - 1) total += sumRow(moments, columns, down, (y + 1) % down.length);
  }
  return total / (columns * rows);
}

/** Writes four local means for each column: of a, of b, of a² + b², and of ab. */
function blurRow(a: Plane, b: Plane, y: number, weights: Float64Array, out: Float64Array): void {
  const [as, bs, row] = [a.values, b.values, y * a.width];
  for (let x = 0; x + weights.length <= a.width; x++) {
    let meanA = 0;
    let meanB = 0;
    let squares = 0;
    let product = 0;
    for (let k = 0; k < weights.length; k++) {
      const weight = weights[k] ?? 0;
      const valueA = as[row + x + k] ?? 0;
      const valueB = bs[row + x + k] ?? 0;
      meanA += weight * valueA;
      meanB += weight * valueB;
      squares += weight * (valueA * valueA + valueB * valueB);
      product += weight * valueA * valueB;
    }
    out[4 * x] = meanA;
    out[4 * x + 1] = meanB;
    out[4 * x + 2] = squares;
    out[4 * x + 3] = product;
  }
}

function sumRow(
  moments: Float64Array,
  columns: number,
  weights: Float64Array,
  top: number,
): number {
  let total = 0;
  for (let x = 0; x < columns; x++) {
    let meanA = 0;
    let meanB = 0;
    let squares = 0;
    let product = 0;
    for (let k = 0, at = 4 * (top * columns + x); k < weights.length; k++, at += 4 * columns) {
      if (at >= moments.length) at -= moments.length;
      const weight = weights[k] ?? 0;
      meanA += weight * (moments[at] ?? 0);
      meanB += weight * (moments[at + 1] ?? 0);
      squares += weight * (moments[at + 2] ?? 0);
      product += weight * (moments[at + 3] ?? 0);
    }
    const meanSquares = meanA * meanA + meanB * meanB;
    const covariance = product - meanA * meanB;
    total +=
      ((2 * meanA * meanB + C1) * (2 * covariance + C2)) /
      ((meanSquares + C1) * (squares - meanSquares + C2));
  }
  return total;
}

/** The mean brightness of each block of `factor` by `factor` pixels. */
function shrinkToLuma(bitmap: Bitmap, factor: number): Plane {
  const pixels = pixelsOf(bitmap);
  const [width, height] = [Math.floor(bitmap.width / factor), Math.floor(bitmap.height / factor)];
  const values = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const corner = (y * bitmap.width + x) * factor;
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let row = 0; row < factor; row++) {
        for (let at = corner + row * bitmap.width, end = at + factor; at < end; at++) {
          const pixel = onWhite(pixels[at] ?? 0);
          red += pixel & 255;
          green += (pixel >> 8) & 255;
          blue += (pixel >> 16) & 255;
        }
      }
      values[y * width + x] = lumaOf(red, green, blue) / (factor * factor);
    }
  }
  return { width, height, values };
}

function gaussian(length: number): Float64Array {
  const weights = Float64Array.from({ length }, (_, i) =>
    Math.exp(-((i - (length - 1) / 2) ** 2) / (2 * SIGMA ** 2)),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
