import { expect, it } from '@jest/globals';
import { Budget } from './budget.js';

it('gives up on work that waits too long, and admits what was behind it', async () => {
  const budget = new Budget(10, 5);
  void budget.spend(5, () => new Promise(() => undefined));
  const dear = budget.spend(10, async () => 'dear', AbortSignal.timeout(1));
  const cheap = budget.spend(5, async () => 'cheap');
  await expect(dear).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect(await cheap).toBe('cheap');
  expect(budget.hasQueue).toBe(false);
});
