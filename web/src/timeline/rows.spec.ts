import { describe, expect, it } from '@jest/globals';
import { rowsOf } from './rows.js';

/** Takes `[parentIndex, recipe]` for each index in turn. */
const layOut = (...steps) =>
  rowsOf(
    steps.map(([parentIndex, recipe = ''], index) => ({ index, parentIndex, recipe })).reverse(),
  );
const indicesOf = (rows) => rows.map(({ entries }) => entries.map(({ index }) => index));

describe('rowsOf', () => {
  it('groups a batch, whether its pictures are siblings or follow each other', () => {
    const rows = layOut(
      [null, 'a'],
      [0, 'b'],
      [0, 'b'],
      [2, 'b'],
      [3, 'b'],
      [4, 'b'],
      [5, 'b'],
      [2, 'c'],
    );
    expect(indicesOf(rows)).toEqual([[7], [1], [2, 3, 4, 5], [6], [0]]);
    expect(rows[0].branchesFrom).toBeUndefined();
  });

  it('makes no batch of pictures that have nothing recorded', () => {
    expect(indicesOf(layOut([null], [0], [1]))).toEqual([[2], [1], [0]]);
  });

  it('gives a branch a lane of its own, down to its parent', () => {
    const rows = layOut([null], [0], [0]);
    expect(rows[0].branchesFrom).toBe(0);
    expect(rows.map(({ lines }) => lines)).toEqual([
      { lane: 0, ending: [], passing: [], goesOn: true },
      { lane: 1, ending: [], passing: [0], goesOn: true },
      { lane: 0, ending: [0, 1], passing: [], goesOn: false },
    ]);
  });

  it('keeps to four lanes', () => {
    const rows = layOut([null], ...Array.from({ length: 20 }, () => [0]));
    expect(Math.max(...rows.map(({ lines }) => lines.lane))).toBe(3);
  });
});
