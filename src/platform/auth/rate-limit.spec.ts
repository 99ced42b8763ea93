import { expect, it } from '@jest/globals';
import { RateLimit } from './rate-limit.js';

it('allows a burst, says how long to wait, and keeps its word', () => {
  const limit = new RateLimit(2, 'calls');
  for (const now of [0, 0]) limit.take('a', now);
  expect(() => limit.take('a', 15_000)).toThrow('in 15 s');
  expect(() => limit.take('b', 15_000)).not.toThrow();
  expect(() => limit.take('a', 30_000)).not.toThrow();
});

it('saves up no more than a minute', () => {
  const limit = new RateLimit(1, 'calls');
  for (const now of [0, 600_000]) limit.take('a', now);
  expect(() => limit.take('a', 600_000)).toThrow('Too many calls');
});
