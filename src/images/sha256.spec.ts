import { createHash, randomBytes } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { sha256 } from './sha256.js';

it.each([0, 1, 2 ** 21, 2 ** 22 + 1])('hashes %i bytes', async (length) => {
  const bytes = randomBytes(length);
  expect(await sha256(bytes)).toBe(createHash('sha256').update(bytes).digest('hex'));
});
