import { expect, it } from '@jest/globals';
import { visiblyVarying } from './captions.js';

it('captions nothing that reads the same under every picture', () => {
  const items = [
    { api_key: '(hidden)', token: '(hidden)', sigmas: [1, 2] },
    { api_key: '(hidden)', token: null, sigmas: [1, 3] },
  ].map((values, index) => ({ sessionId: 'castle', index, values }));
  expect(visiblyVarying({ varying: ['api_key', 'token', 'sigmas'], items })).toEqual([
    'token',
    'sigmas',
  ]);
});
