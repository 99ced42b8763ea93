import { expect, it } from '@jest/globals';
import { Tree } from './tree.js';

// 0 ─ (1) ─ (2) ─ 3 ─ 4      Those in brackets are erased.
//            └─── 5          6 is a root of its own, and 7 its child.
const tree = new Tree([
  [0, null, false],
  [1, 0, true],
  [2, 1, true],
  [5, 2, false],
  [6, null, false],
]);

it('passes over the erased, up and down', () => {
  const parents = [0, 3, 4, 5, 6, 7].map((index) => tree.parentOf(index));
  expect(parents).toEqual([undefined, 0, 3, 0, undefined, 6]);
  expect([2, 3].map((index) => tree.nearestLive(index))).toEqual([0, 3]);
  expect([2, 3].map((index) => tree.firstErasedStep(index))).toEqual([1, undefined]);
  expect([1, 2, 3].map((steps) => tree.walk(0, steps, 8))).toEqual([3, 4, undefined]);
  expect([-1, -2, -3].map((steps) => tree.walk(4, steps, 8))).toEqual([3, 0, undefined]);
});

it.each([
  [4, 5, { ancestor: 0, chains: [[4, 3], [5]], erasedSteps: 0 }],
  [0, 4, { ancestor: 0, chains: [[], [4, 3]], erasedSteps: 2 }],
  [
    7,
    3,
    {
      ancestor: undefined,
      chains: [
        [7, 6],
        [3, 0],
      ],
      erasedSteps: 2,
    },
  ],
])('finds the path from %i to %i', (first, second, path) => {
  expect(tree.path(first, second)).toEqual(path);
});

it('finds the nearest ancestor among some', () => {
  const nearest = tree.nearestAmong([0, 4, 5, 7]);
  expect([0, 4, 5, 7].map((index) => nearest.get(index))).toEqual([undefined, 0, 0, undefined]);
});
