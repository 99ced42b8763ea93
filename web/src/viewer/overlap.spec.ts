import { describe, expect, it } from '@jest/globals';
import { findOverlap } from './overlap.js';

const landscape = (x, y) =>
  128 + 50 * Math.sin(x / 61 + Math.sin(y / 83) * 2) + 40 * Math.sin((x * y) / 40_000 + y / 29);
const another = (x, y) => 128 + 90 * Math.sin(y / 47 - Math.cos(x / 31) * 3);

/** The part of an endless picture that starts at `x`, `y`, enlarged `scale` times. */
const part = ([x, y, width, height], scale = 1, paint = landscape) => ({
  width: width * scale,
  height: height * scale,
  brightness: (size) =>
    Uint8Array.from({ length: size.width * size.height }, (_, at) =>
      paint(
        x + (((at % size.width) + 0.5) * width) / size.width,
        y + ((Math.floor(at / size.width) + 0.5) * height) / size.height,
      ),
    ),
});
const found = (a, b) => Object.values(findOverlap(a, b) ?? {}).map((each) => Math.round(each) + 0);

describe('findOverlap', () => {
  const source = part([100, 100, 200, 160]);

  it.each([
    ['to the right', part([100, 100, 320, 160]), [0, 0, 200, 160]],
    ['unevenly all round', part([27, 81, 340, 300]), [73, 19, 200, 160]],
    ['all round, keeping its shape', part([50, 60, 300, 240]), [50, 40, 200, 160]],
    ['to the left and then enlarged', part([40, 100, 260, 160], 2), [120, 0, 400, 320]],
    ['not at all, but enlarged', part([100, 100, 200, 160], 2), [0, 0, 400, 320]],
  ])('finds a source that was extended %s', (_, result, box) => {
    expect(found(source, result)).toEqual(box);
  });

  it('finds a crop', () => {
    expect(found(part([27, 81, 340, 300]), source)).toEqual([-73, -19, 340, 300]);
  });

  it.each([
    ['another picture', another],
    ['a blank one', () => 9],
  ])('finds nothing in %s', (_, paint) => {
    expect(findOverlap(source, part([0, 0, 320, 160], 1, paint))).toBeUndefined();
  });
});
