import sharp from 'sharp';
import { chunk } from '../src/generators/generator-file.fixture.js';
import { noise } from '../test/support/pictures.js';

/** Soft shapes under fine grain: as a 1024² PNG, about the 1.5 MB of a generated picture. */
export async function paintedPng(seed, side = 1024) {
  const shapes = await noise(seed, 24, 24).resize(side, side).raw().toBuffer();
  const grain = await noise(`grain ${seed}`, side, side).raw().toBuffer();
  const pixels = shapes.map((value, at) => Math.min(255, value + (grain[at] % 6)));
  return sharp(pixels, { raw: { width: side, height: side, channels: 3 } })
    .png({ adaptiveFiltering: true })
    .toBuffer();
}

/** The same pixels as another file, with AUTOMATIC1111's metadata in it. */
export function generated(png, prompt, seed) {
  const text = `${prompt}\nSteps: 20, Sampler: Euler a, CFG scale: 7, Seed: ${seed}, Model: bench`;
  return withText(png, 'parameters', text);
}

export function withText(png, keyword, text) {
  const headerEnd = 33;
  return Buffer.concat([
    png.subarray(0, headerEnd),
    chunk('tEXt', `${keyword}\0`, text),
    png.subarray(headerEnd),
  ]);
}
