import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { ssim } from 'ssim.js';
import { drawHeatMap } from './heat-map.js';
import { diffPixels } from './pixel-diff.js';

function paint(width, height, colourAt) {
  const data = new Uint8Array(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    const [red, green = red, blue = red, alpha = 255] = colourAt(i % width, Math.floor(i / width));
    data.set([red, green, blue, alpha], 4 * i);
  }
  return { width, height, channels: 4, data };
}

const inside = (x, y, box) =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
const withBoxes = (...boxes) =>
  paint(200, 100, (x, y) => (boxes.some((box) => inside(x, y, box)) ? [200, 0, 0] : [90]));
const flat = (...colour) => paint(8, 8, () => colour);

describe('diffPixels', () => {
  it('finds nothing between equal pictures', () => {
    expect(diffPixels(withBoxes(), withBoxes())).toEqual({
      identical: true,
      changedRatio: 0,
      ssim: 1,
      regions: [],
    });
  });

  it('boxes each changed area exactly, largest first', () => {
    const small = { x: 0, y: 11, width: 5, height: 4 };
    const large = { x: 150, y: 7, width: 50, height: 30 };
    const figures = diffPixels(withBoxes(), withBoxes(small, large));
    expect(figures.changedRatio).toBe(1520 / 20_000);
    expect(figures.regions).toEqual([large, small].map((box) => ({ ...box, changedRatio: 1 })));
  });

  it('lists ten regions at most, and counts them all', () => {
    const dots = Array.from({ length: 12 }, (_, i) => ({ x: 16 * i, y: 9, width: 1, height: 1 }));
    const figures = diffPixels(withBoxes(), withBoxes(...dots));
    expect(figures.regions).toHaveLength(10);
    expect(figures.changedRatio).toBe(12 / 20_000);
  });

  it.each([
    ['noise', [90], [106], false, 0],
    ['a step past the threshold', [90], [90, 90, 107], false, 1],
    ['colour under full transparency', [255, 0, 0, 0], [0, 255, 0, 0], true, 0],
    ['white turned transparent', [255], [255, 255, 255, 0], false, 1],
    ['black turned transparent', [0], [0, 0, 0, 0], false, 1],
  ])('judges %s', (_, a, b, identical, changedRatio) => {
    expect(diffPixels(flat(...a), flat(...b))).toMatchObject({ identical, changedRatio });
  });

  it('gives the same figures both ways round, at any size', () => {
    const side = fc.integer({ min: 1, max: 14 });
    const pictures = fc.tuple(side, side).chain(([width, height]) => {
      const length = 4 * width * height;
      const picture = fc.uint8Array({ minLength: length, maxLength: length });
      return fc
        .tuple(picture, picture)
        .map((pair) => pair.map((data) => ({ width, height, channels: 4, data })));
    });
    const property = fc.property(pictures, ([a, b]) => {
      const figures = diffPixels(a, b);
      expect(diffPixels(b, a)).toEqual(figures);
      expect(Math.abs(figures.ssim)).toBeLessThanOrEqual(1);
    });
    fc.assert(property, { seed: 7 });
  });
});

describe('SSIM beside ssim.js', () => {
  const scene = (x, y) =>
    Math.round(120 + 60 * Math.sin(x / 7) * Math.cos(y / 11) + ((x ^ y) & 31));
  const reference = (a, b) => ssim(a, b, { ssim: 'original', rgb2grayVersion: 'original' }).mssim;

  it.each([
    ['noise', (x, y) => scene(x, y) + ((x * 7919 + y * y * 31) % 41) - 20],
    ['a shift', (x, y) => scene(x + 3, y)],
    ['less contrast', (x, y) => 60 + (scene(x, y) >> 1)],
    ['a blank patch', (x, y) => (x < 48 && y < 32 ? 30 : scene(x, y))],
  ])('agrees on %s', (_, change) => {
    const [a, b] = [scene, change].map((grey) => paint(96, 64, (x, y) => [grey(x, y)]));
    expect(diffPixels(a, b).ssim).toBeCloseTo(reference(a, b), 4);
  });

  it('views a large picture at about 256 pixels', () => {
    const pair = (zoom) =>
      [0, 3].map((shift) =>
        paint(210 * zoom, 200 * zoom, (x, y) => [
          scene(Math.floor(x / zoom) + shift, Math.floor(y / zoom)),
        ]),
      );
    expect(diffPixels(...pair(2)).ssim).toBeCloseTo(reference(...pair(1)), 4);
  });
});

describe('drawHeatMap', () => {
  it('is grey where nothing changed, and redder the more did', () => {
    const after = paint(3, 1, (x) => [[0, 40, 255][x]]);
    const { data } = drawHeatMap(
      paint(3, 1, () => [0]),
      after,
    );
    expect([...data]).toEqual([178, 178, 178, 255, 240, 166, 40, 255, 170, 0, 40, 255]);
  });
});
