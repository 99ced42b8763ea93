import { expect, it } from '@jest/globals';
import { applyUpdates, pendingUpdates } from './optimistic-updates.js';

const entries = [
  { index: 2, rating: 1, readAt: 3 },
  { index: 1, rating: 0, readAt: 1 },
  { index: 0, rating: 0, readAt: 1 },
];
const update = (indices, change, storedAt) => ({ indices: new Set(indices), change, storedAt });
const ratings = (updates) => applyUpdates(entries, updates).map(({ rating }) => rating);

it('shows an edit that is on its way, and the later of two', () => {
  expect(ratings([update([2, 1], { rating: 5 }), update([1], { rating: -1 })])).toEqual([5, -1, 0]);
});

it('believes an entry that was read after the edit was stored', () => {
  expect(ratings([update([2, 1], { rating: 5 }, 2)])).toEqual([1, 5, 0]);
});

it('leaves out what is gone', () => {
  expect(applyUpdates(entries, [update([1, 0], 'gone', 2)])).toEqual([entries[0]]);
});

it('forgets an edit once every entry has it', () => {
  const updates = [update([2], { rating: 1 }, 3), update([2, 0], { rating: 1 }, 3)];
  expect(pendingUpdates(entries, updates)).toEqual([updates[1]]);
});
