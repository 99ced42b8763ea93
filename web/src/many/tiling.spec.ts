import { expect, it } from '@jest/globals';
import { bestTiling } from './tiling.js';

const DESK = { width: 1360, height: 764 };

it.each([
  [2, 1, 2],
  [3, 1.5, 3],
  [4, 1.5, 2],
  [5, 1.5, 3],
  [15, 1, 5],
])('shows %i pictures of aspect %d without scrolling, in %i columns', (count, aspect, expected) => {
  const { columns, paneHeight } = bestTiling(DESK, { count, aspect, captionHeight: 52 });
  expect(columns).toBe(expected);
  expect(Math.ceil(count / columns) * (paneHeight + 52)).toBeLessThanOrEqual(DESK.height);
});

it('scrolls on a phone, rather than make the pictures tiny', () => {
  expect(
    bestTiling({ width: 360, height: 600 }, { count: 16, aspect: 1, captionHeight: 52 }),
  ).toEqual({ columns: 2, paneHeight: 180 });
});
