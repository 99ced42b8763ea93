import type { Bitmap } from '../../images/image.js';
import { CHANGE_THRESHOLD, distancesBetween } from './distances.js';
import { shrinkToLuma } from './luma.js';

/** From a slight change to a large one. It darkens all the way, so it reads without colour too. */
const SLIGHT = [255, 200, 40] as const;
const LARGE = [170, 0, 40] as const;
const LARGE_DISTANCE = 160;
const BACKDROP_CONTRAST = 0.3;

const HEAT = Int32Array.from({ length: 256 }, (_, distance) => {
  const heat = Math.min(1, (distance - CHANGE_THRESHOLD) / (LARGE_DISTANCE - CHANGE_THRESHOLD));
  const mix = (channel: 0 | 1 | 2): number =>
    SLIGHT[channel] + (LARGE[channel] - SLIGHT[channel]) * heat;
  return opaque(mix(0), mix(1), mix(2));
});

/** The second picture in pale grey, with each changed pixel from yellow to dark red. */
export function drawHeatMap(first: Bitmap, second: Bitmap): Bitmap {
  const backdrop = shrinkToLuma(second, 1).values;
  const distances = distancesBetween(first, second);
  const pixels = new Int32Array(distances.length);
  for (let i = 0; i < pixels.length; i++) {
    const distance = distances[i] ?? 0;
    if (distance > CHANGE_THRESHOLD) {
      pixels[i] = HEAT[distance] ?? 0;
    } else {
      const grey = 255 - (255 - (backdrop[i] ?? 0)) * BACKDROP_CONTRAST;
      pixels[i] = opaque(grey, grey, grey);
    }
  }
  const { width, height } = first;
  return { width, height, channels: 4, data: new Uint8Array(pixels.buffer) };
}

/** A pixel as one number, with red in the low byte and alpha in the high one. */
function opaque(red: number, green: number, blue: number): number {
  return red | (green << 8) | (blue << 16) | (255 << 24);
}
