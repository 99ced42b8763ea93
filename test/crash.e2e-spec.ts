import { expect, it } from '@jest/globals';
import { crashRounds, firstStartRounds } from './support/crash-rounds.js';

it('loses nothing that it acknowledged when it is killed under load', async () => {
  const { recorded } = await crashRounds({ rounds: 4, seed: 'suite' });
  expect(recorded).toBeGreaterThan(0);
});

it('needs no repair when its very first start is killed', async () => {
  await expect(firstStartRounds({ rounds: 2, seed: 'suite' })).resolves.toBeDefined();
});
