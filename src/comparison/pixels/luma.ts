import type { Bitmap, Dimensions } from '../../images/image.js';

/** One brightness a pixel, from 0 to 255. */
interface LumaPlane extends Dimensions {
  values: Float32Array;
}

/** The mean brightness, on white, of each block of `factor` by `factor` pixels. */
export function shrinkToLuma(bitmap: Bitmap, factor: number): LumaPlane {
  const [width, height] = [Math.floor(bitmap.width / factor), Math.floor(bitmap.height / factor)];
  const values = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let sum = 0;
      for (let row = y * factor; row < (y + 1) * factor; row++) {
        sum += sumLuma(bitmap, row * bitmap.width + x * factor, factor);
      }
      values[y * width + x] = sum / (1000 * factor * factor);
    }
  }
  return { width, height, values };
}

/** The summed brightness of `count` pixels, in thousandths, by the weights of Rec. 601. */
function sumLuma({ data, channels }: Bitmap, firstPixel: number, count: number): number {
  let sum = 0;
  for (let at = firstPixel * channels; at < (firstPixel + count) * channels; at += channels) {
    const alpha = channels === 4 ? (data[at + 3] ?? 0) : 255;
    sum +=
      299 * onWhite(data[at] ?? 0, alpha) +
      587 * onWhite(data[at + 1] ?? 0, alpha) +
      114 * onWhite(data[at + 2] ?? 0, alpha);
  }
  return sum;
}

function onWhite(colour: number, alpha: number): number {
  return alpha === 255 ? colour : 255 - Math.round(((255 - colour) * alpha) / 255);
}
