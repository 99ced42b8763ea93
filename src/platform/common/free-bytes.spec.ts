import { expect, it } from '@jest/globals';
import { freeBytes } from './free-bytes.js';

it('empties bytes that own their memory, and leaves a part of other bytes alone', () => {
  const whole = Buffer.alloc(100_000, 1);
  freeBytes(whole.subarray(0, 50_000));
  expect(whole.length).toBe(100_000);
  freeBytes(whole);
  expect(whole.length).toBe(0);
});
