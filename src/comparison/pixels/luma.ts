import type { Bitmap } from '../../images/bitmap.js';
import type { Dimensions } from '../../images/image.js';
import { asIntegers, allocate, loadPixels } from './kernels.js';

/** One brightness a pixel, from 0 to 255. */
export interface LumaPlane extends Dimensions {
  values: Float32Array;
}

/** The mean brightness, on white, of each block of `factor` by `factor` pixels. */
export function shrinkToLuma(bitmap: Bitmap, factor: number): LumaPlane {
  const [width, height] = [Math.floor(bitmap.width / factor), Math.floor(bitmap.height / factor)];
  const { kernels, row, scratch, sums } = allocate({
    row: 4 * bitmap.width,
    scratch: 3 * bitmap.width,
    sums: 4 * bitmap.width,
  });
  const columnSums = asIntegers(sums);
  const values = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    sums.fill(0);
    for (let line = y * factor; line < (y + 1) * factor; line++) {
      loadPixels(kernels, bitmap, line * bitmap.width, row, scratch);
      kernels.addLuma(row.byteOffset, sums.byteOffset, bitmap.width);
    }
    averageBlocks(columnSums, factor, values.subarray(y * width, (y + 1) * width));
  }
  return { width, height, values };
}

/** Each of `columnSums` is of `factor` pixels, in thousandths. */
function averageBlocks(columnSums: Int32Array, factor: number, out: Float32Array): void {
  const scale = 1 / (1000 * factor * factor);
  for (let x = 0, column = 0; x < out.length; x++) {
    let sum = 0;
    for (const end = column + factor; column < end; column++) sum += columnSums[column] ?? 0;
    out[x] = sum * scale;
  }
}
