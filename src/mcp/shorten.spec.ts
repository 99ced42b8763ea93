import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { jsonLength, shorten } from './shorten.js';

it('fits any JSON in any room', () => {
  const values = fc.jsonValue({ stringUnit: 'binary', depthSize: 'large' });
  fc.assert(
    fc.property(fc.array(values), fc.integer({ min: 2, max: 400 }), (value, room) => {
      expect(jsonLength(shorten(value, room))).toBeLessThanOrEqual(room);
    }),
    { seed: 3 },
  );
});

it('keeps short parts whole, and shares the rest among the long ones', () => {
  const value = { a: 'a'.repeat(500), index: 7, b: 'b'.repeat(900), name: 'heron' };
  expect(shorten(value, 100)).toEqual({
    a: expect.stringMatching(/^a{25,}…$/),
    index: 7,
    b: expect.stringMatching(/^b{25,}…$/),
    name: 'heron',
  });
});

it('keeps the start of a long list', () => {
  const list = Array.from({ length: 1000 }, (_, at) => 1000 + at);
  expect(shorten(list, 502)).toEqual(list.slice(0, 100));
});
