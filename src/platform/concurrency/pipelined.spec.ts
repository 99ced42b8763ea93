import { setImmediate } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { pipelined } from './pipelined.js';

it('overlaps two items and no more, and yields in order', async () => {
  const log = [];
  const results = pipelined([1, 2, 3], async (item, previous) => {
    log.push(`start ${item}`);
    await previous;
    await setImmediate();
    log.push(`end ${item}`);
    return item;
  });
  const yielded = [];
  for await (const result of results) yielded.push(result);
  expect(yielded).toEqual([1, 2, 3]);
  expect(log).toEqual(['start 1', 'start 2', 'end 1', 'start 3', 'end 2', 'end 3']);
});

it('on a failure, waits for the item under way and starts no other', async () => {
  const ended = [];
  const results = pipelined([1, 2, 3], async (item) => {
    if (item > 1) await setImmediate();
    ended.push(item);
    throw new Error(`Item ${item} failed.`);
  });
  await expect(results.next()).rejects.toThrow('Item 1 failed.');
  expect(ended).toEqual([1, 2]);
});
