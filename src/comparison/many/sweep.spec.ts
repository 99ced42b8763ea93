import { describe, expect, it } from '@jest/globals';
import { orderOf, sweepOf } from './sweep.js';

const itemsOf = (...pairs) => pairs.map(([cfg, sampler]) => ({ cfg, sampler }));
const NAMES = ['cfg', 'sampler'];

describe('orderOf', () => {
  it('sorts numbers as numbers, after none', () => {
    expect(orderOf(['cfg'], itemsOf([10], [9], [null], [-1]))).toEqual([2, 3, 1, 0]);
  });

  it('keeps the order of words, and of items that differ in more', () => {
    expect(orderOf(['cfg'], itemsOf(['z'], ['a'], ['z']))).toEqual([0, 2, 1]);
    expect(orderOf(NAMES, itemsOf([2, 'a'], [1, 'b']))).toEqual([0, 1]);
  });
});

describe('sweepOf', () => {
  const items = itemsOf([10, 'heun'], [4, 'euler'], [7, 'heun'], [4, 'heun'], [10, 'euler']);

  it("lays the longer axis along the room's longer side, and leaves a gap where none was made", () => {
    expect(sweepOf(NAMES, items, true)).toEqual({
      columns: { name: 'cfg', values: [4, 7, 10] },
      rows: { name: 'sampler', values: ['heun', 'euler'] },
      cells: [
        [3, 2, 0],
        [1, undefined, 4],
      ],
    });
    expect(sweepOf(NAMES, items, false).columns.name).toBe('sampler');
  });

  it('takes what changes only with one axis as part of it', () => {
    const withVae = items.map((item) => ({ ...item, vae: item.sampler.length }));
    expect(sweepOf([...NAMES, 'vae'], withVae, true)).toEqual(sweepOf(NAMES, items, true));
    withVae[0].vae = withVae[1].vae;
    expect(sweepOf([...NAMES, 'vae'], withVae, true)).toBeUndefined();
  });

  it.each([
    ['both change together', itemsOf([1, 'a'], [2, 'b'])],
    ['two would share a cell', [...items, items[0]]],
  ])('makes none where %s', (_, others) => {
    expect(sweepOf(NAMES, others, true)).toBeUndefined();
  });
});
