// The loops over pixels, beside their definitions.
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { distancesBetween } from './distances.js';
import { shrinkToLuma } from './luma.js';

function pixelAt({ data, channels }, at) {
  const [red, green, blue, alpha = 255] = data.subarray(at * channels, (at + 1) * channels);
  return { colours: [red, green, blue], alpha };
}

function distance(a, b) {
  const gaps = a.colours.map((colour, i) => Math.abs(colour * a.alpha - b.colours[i] * b.alpha));
  return Math.max(Math.abs(a.alpha - b.alpha), Math.ceil(Math.max(...gaps) / 255));
}

function luma({ colours, alpha }) {
  const [red, green, blue] = colours.map((c) => 255 - Math.round(((255 - c) * alpha) / 255));
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

const upTo = (length) => Array.from({ length }, (_, at) => at);

// Mostly 255, so that many pixels are opaque.
const sample = fc.oneof({ arbitrary: fc.constant(255), weight: 3 }, fc.nat(255));
const bitmap = (width, height) =>
  fc.constantFrom(3, 4).chain((channels) => {
    const length = channels * width * height;
    return fc
      .array(sample, { minLength: length, maxLength: length })
      .map((samples) => ({ width, height, channels, data: Uint8Array.from(samples) }));
  });
const pairs = fc
  .tuple(fc.integer({ min: 3, max: 21 }), fc.integer({ min: 3, max: 7 }))
  .chain((size) => fc.tuple(bitmap(...size), bitmap(...size)));

/** Every sample under every alpha. */
const ramp = (sampleOf, alphaOf) => ({
  width: 256,
  height: 256,
  channels: 4,
  data: Uint8Array.from(upTo(65_536).flatMap((at) => [sampleOf(at), 0, 0, alphaOf(at)])),
});
const [low, high] = [(at) => at & 255, (at) => at >> 8];

describe('distancesBetween', () => {
  const expected = (a, b) =>
    upTo(a.width * a.height).map((at) => distance(pixelAt(a, at), pixelAt(b, at)));

  it('is exact at any size, with or without alpha', () => {
    const property = fc.property(pairs, ([a, b]) => {
      expect([...distancesBetween(a, b)]).toEqual(expected(a, b));
    });
    fc.assert(property, { seed: 7 });
  });

  it('is exact for every sample under every alpha', () => {
    const [a, b] = [ramp(low, high), ramp(() => 0, high)];
    expect(distancesBetween(a, b).join()).toBe(expected(a, b).join());
  });
});

describe('shrinkToLuma', () => {
  function largestError(picture, factor) {
    const { values, width } = shrinkToLuma(picture, factor);
    const errors = values.map((value, at) => {
      const corner = factor * (Math.floor(at / width) * picture.width + (at % width));
      const block = upTo(factor ** 2).map((i) =>
        luma(pixelAt(picture, corner + Math.floor(i / factor) * picture.width + (i % factor))),
      );
      return Math.abs(value - block.reduce((sum, one) => sum + one) / block.length);
    });
    return errors.reduce((largest, error) => Math.max(largest, error));
  }

  it('averages each block, and leaves out the edge that fills none', () => {
    const property = fc.property(pairs, fc.integer({ min: 1, max: 3 }), ([picture], factor) => {
      expect(largestError(picture, factor)).toBeLessThan(1e-4);
    });
    fc.assert(property, { seed: 7 });
  });

  it('lays every sample under every alpha on white', () => {
    expect(largestError(ramp(low, high), 1)).toBeLessThan(1e-4);
  });
});
