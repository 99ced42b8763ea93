import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { rowsOf } from './rows.js';

/** Takes `[ancestorIndex, recipe, other fields]` for each index in turn. */
const layOut = (...steps) =>
  rowsOf(
    steps
      .map(([ancestorIndex, recipe = '', fields], index) => ({
        ...{ index, ancestorIndex, parentIndex: ancestorIndex, recipe },
        ...{ operation: 'generate', isGuess: false, ...fields },
      }))
      .reverse(),
  );
const indicesOf = (rows) => rows.map(({ entries }) => entries.map(({ index }) => index));

/** The row at which the line that leaves a row ends, found as the eye would. */
function follow(rows, from) {
  const { lane } = rows[from].lines.leaving;
  for (const row of rows.slice(from + 1)) {
    if (row.lines.ending.some((line) => line.lane === lane)) return row;
    expect(row.lines.passing.map((line) => line.lane)).toContain(lane);
  }
  return undefined;
}

describe('rowsOf', () => {
  it('groups a batch, whether its pictures are siblings or follow each other', () => {
    const batch = [0, 0, 2, 3, 4, 5].map((parent) => [parent, 'b']);
    const rows = layOut([null, 'a'], ...batch, [6, 'c']);
    expect(indicesOf(rows)).toEqual([[7], [1], [2, 3, 4, 5], [6], [0]]);
    expect(rows.map(({ lines }) => lines.dot)).toEqual([0, 0, undefined, undefined, 0]);
  });

  it.each([
    ['siblings', [0, 0, 0, 0], 'c'],
    ['a chain', [0, 1, 2, 3], 'c'],
    ['a chain, with the same recipe', [0, 1, 2, 3], 'b'],
  ])('branches from the very picture in a batch of %s', (_, parents, recipe) => {
    const rows = layOut([null, 'a'], ...parents.map((parent) => [parent, 'b']), [3, recipe]);
    expect(indicesOf(rows)).toEqual([[5], [1], [2], [3, 4], [0]]);
    expect(rows[0].branchesFrom).toBe(3);
    expect([follow(rows, 0), follow(rows, 3)]).toEqual([rows[3], rows[4]]);
  });

  it('makes no batch of pictures that have nothing recorded, or of an edit done twice', () => {
    expect(indicesOf(layOut([null], [0], [1]))).toEqual([[2], [1], [0]]);
    const edit = (parent) => [parent, 'darker', { operation: 'edit' }];
    const rows = layOut([null], edit(0), edit(1), edit(1));
    expect(rows.map(({ batchSize }) => batchSize)).toEqual([2, 2, 1, 1]);
  });

  it('marks a guess along the whole of its line', () => {
    const rows = layOut([null], [0], [0, '', { isGuess: true }]);
    const [guessed, given] = [true, false].map((isGuess, lane) => ({ lane, isGuess }));
    expect(rows.map(({ lines }) => lines)).toEqual([
      { dot: 0, ending: [], passing: [], leaving: guessed },
      { dot: 1, ending: [], passing: [guessed], leaving: given },
      { dot: 0, ending: [guessed, given], passing: [] },
    ]);
  });

  it('gives the branches from one parent one lane', () => {
    const rows = layOut([null], ...Array.from({ length: 7 }, () => [0]));
    expect(rows.map(({ lines }) => lines.dot)).toEqual([0, 1, 1, 1, 1, 1, 1, 0]);
  });

  it('cuts the lines that have no lane, rather than join them into a chain', () => {
    const starts = Array.from({ length: 6 }, () => [null]);
    const rows = layOut(...starts, ...starts.map((_, parent) => [parent]));
    expect(rows.slice(0, 6).map(({ lines }) => lines.dot)).toEqual([0, 1, 2, 3, 4, 4]);
    const cut = rows.filter(({ lines }) => lines.leaving?.isCut);
    expect(cut.map(({ branchesFrom }) => branchesFrom)).toEqual([1, 0]);
  });

  it('leads every step to its parent, or to the batch that ends with it', () => {
    const steps = fc.array(fc.tuple(fc.nat(7), fc.constantFrom('a', 'b')), {
      maxLength: 24,
      size: 'max',
    });
    const property = fc.property(steps, (picks) => {
      const rows = layOut(
        [null],
        ...picks.map(([back, recipe], at) => [Math.max(0, at - back), recipe]),
      );
      for (const [at, { entries, isStrip, lines }] of rows.slice(0, -1).entries()) {
        if (isStrip || lines.leaving.isCut) continue;
        const { entries: reached, batchSize } = follow(rows, at);
        const [{ index }] = reached;
        expect([index, index + batchSize - 1]).toContain(entries[0].ancestorIndex);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
