import { expect, it } from '@jest/globals';
import { readPage } from './records.js';

const SOUND = {
  index: 0,
  erased: false,
  prompt: 'a pond',
  dimensions: { width: 8, height: 8 },
  parameters: {},
  timestamp: '2026-03-14T09:30:00.000Z',
  parentIndex: null,
  labels: [],
  source: null,
  imageHash: null,
  image: null,
};

it.each([
  [{ rating: 9 }, "'rating' in line 2 of page is not valid"],
  [{ prompt: undefined }, "'prompt' in line 2 of page is missing"],
  [{ mood: 'calm' }, "'mood' in line 2 of page is unknown"],
  [
    { dimensions: { width: 8, height: 8, depth: 8 } },
    "'dimensions' in line 2 of page is not valid",
  ],
])('says where and why it refuses a record with %j', (change, sentence) => {
  const lines = [SOUND, { ...SOUND, ...change }].map((record) => JSON.stringify(record));
  expect(() => readPage(Buffer.from(lines.join('\n')), 'page', 1)).toThrow(sentence);
});
