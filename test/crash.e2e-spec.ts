import { expect, it } from '@jest/globals';
import { crashRounds, firstStartRounds } from './support/crash-rounds.js';

/** Several starts of a real service in one test. */
const ROUNDS_MS = 600_000;

it(
  'loses nothing that it acknowledged when it is killed under load',
  async () => {
    const totals = await crashRounds({ rounds: 4, seed: 'suite' });
    const kinds = ['recorded', 'imported', 'erased', 'deleted', 'retried', 'rebuildsBegun'];
    expect(kinds.filter((kind) => !(totals[kind] > 0))).toEqual([]);
  },
  ROUNDS_MS,
);

it(
  'needs no repair when its very first start is killed',
  async () => {
    await expect(firstStartRounds({ rounds: 2, seed: 'suite' })).resolves.toBeDefined();
  },
  ROUNDS_MS,
);
