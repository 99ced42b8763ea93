import { expect, it } from '@jest/globals';
import { unseenEdits, withEdits } from './edits.js';

const entries = [
  { index: 2, rating: 1, version: 'T3' },
  { index: 1, rating: 0, version: 'T1' },
  { index: 0, rating: 0, version: 'T1' },
];
const edit = (indices, change, storedBy) => ({ indices: new Set(indices), change, storedBy });
const ratings = (edits) => withEdits(entries, edits).map(({ rating }) => rating);

it('shows an edit that is on its way, and the later of two', () => {
  expect(ratings([edit([2, 1], { rating: 5 }), edit([1], { rating: -1 })])).toEqual([5, -1, 0]);
});

it('believes an entry that was read after the edit was stored', () => {
  expect(ratings([edit([2, 1], { rating: 5 }, 'T2')])).toEqual([1, 5, 0]);
});

it('leaves out what is gone', () => {
  expect(withEdits(entries, [edit([1, 0], 'gone', 'T2')])).toEqual([entries[0]]);
});

it('forgets an edit once every entry has it', () => {
  const edits = [edit([2], { rating: 1 }, 'T3'), edit([2, 0], { rating: 1 }, 'T3')];
  expect(unseenEdits(entries, edits)).toEqual([edits[1]]);
});
