import { describe, expect, it } from '@jest/globals';
import { Lineage } from './lineage.js';

const file = (prompt, second, parameters = {}, width = 8) => ({
  prompt,
  parameters,
  operation: 'generate',
  inputs: [],
  dimensions: { width, height: 8 },
  timestamp: new Date(second * 1000),
});
const parentsOf = (lineage, files) => files.map((one) => lineage.place(one).parentIndex);

describe('Lineage', () => {
  it.each([
    ['another seed', file('b', 3, { seed: 2, steps: 20 }), 0],
    ['another prompt', file('c', 3, { seed: 1, steps: 20 }), 1],
    ['another setting', file('b', 3, { seed: 1, steps: 30 }), 1],
    ['another size', file('b', 3, { seed: 1, steps: 20 }, 16), 1],
  ])('places a file with %s', (_, third, parent) => {
    const files = [file('a', 1), file('b', 2, { seed: 1, steps: 20 }), third];
    expect(parentsOf(new Lineage({ nextIndex: 0 }), files)).toEqual([null, 0, parent]);
  });

  const STYLE = 'masterpiece best quality oil painting highly detailed warm light soft focus';
  it.each([
    [
      'returns to an earlier idea',
      ['a castle on a hill', 'a red fox', 'a castle on a hill, fog'],
      0,
    ],
    [
      'returns under a shared style',
      [`castle hill ${STYLE}`, `red fox ${STYLE}`, `castle hill fog ${STYLE}`],
      0,
    ],
    ['returns in Chinese', ['山上的城堡', '一只红色狐狸', '山上的城堡和雾'], 0],
    [
      'swaps a word',
      ['a castle on a hill', 'a castle on a hill, fog', 'a castle on a hill, snow'],
      1,
    ],
    [
      'takes a word back',
      ['a castle on a hill', 'a castle on a hill, fog', 'a castle on a hill'],
      1,
    ],
    ['is like nothing before', ['a castle on a hill', 'a red fox', 'two green pears'], 1],
  ])('finds the parent of a prompt that %s', (_, prompts, parent) => {
    const files = prompts.map((prompt, second) => file(prompt, second));
    expect(parentsOf(new Lineage({ nextIndex: 0 }), files)).toEqual([null, 0, parent]);
  });

  it('goes on from the picture of a batch whose seed was kept', () => {
    const batch = [1, 2, 3].map((seed) => file('a castle', seed, { seed }));
    const files = [...batch, file('a castle, fog', 4, { seed: 2 })];
    expect(parentsOf(new Lineage({ nextIndex: 0 }), files)).toEqual([null, null, null, 1]);
  });

  it('takes no instruction for a recipe', () => {
    const prompts = ['make the sky darker', 'add a small red boat', 'make the sky darker'];
    const files = prompts.map((prompt, second) => ({ ...file(prompt, second), operation: 'edit' }));
    expect(parentsOf(new Lineage({ nextIndex: 0 }), files)).toEqual([null, 0, 1]);
  });

  it('makes no batch of files without metadata', () => {
    expect(parentsOf(new Lineage({ nextIndex: 0 }), [file('', 1), file('', 2)])).toEqual([null, 0]);
  });

  it('puts older files on a line of their own, and goes on from the current one', () => {
    const lineage = new Lineage({ nextIndex: 0 });
    lineage.place(file('now', 10));
    expect([file('old', 1), file('older still', 2)].map((one) => lineage.place(one))).toMatchObject(
      [
        { index: 1, parentIndex: 0, isOlder: true },
        { index: 2, parentIndex: 1, isOlder: true },
      ],
    );
    expect(lineage.currentIndex).toBe(0);
    expect(lineage.place(file('next', 10))).toMatchObject({
      index: 3,
      parentIndex: 0,
      isOlder: false,
    });
    expect(lineage.currentIndex).toBe(3);
  });

  it('branches from a rollback, even with the same prompt', () => {
    const current = { ...file('b', 2), index: 1, parentIndex: 0 };
    const latest = { ...file('c', 3), index: 2, parentIndex: 1 };
    const lineage = new Lineage({
      nextIndex: 3,
      current,
      rolledBack: true,
      latest,
      newest: latest.timestamp,
    });
    expect(parentsOf(lineage, [file('b', 4), file('b', 5), file('d', 6)])).toEqual([1, 1, 4]);
  });
});
