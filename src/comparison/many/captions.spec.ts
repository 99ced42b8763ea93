import { expect, it } from '@jest/globals';
import { captionOf, visiblyVarying } from './captions.js';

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

const itemsOf = (...rows) => rows.map((values, index) => ({ sessionId: 'castle', index, values }));

it('puts first what tells the pictures apart', () => {
  const items = itemsOf({ a: 1, b: 1, c: 1 }, { a: 2, b: 2, c: 1 }, { a: 2, b: 2, c: 2 });
  expect(visiblyVarying({ varying: ['a', 'b', 'c'], items })).toEqual(['a', 'c', 'b']);
});

it.each([
  ['at the end', ['*red', '*green', '*grey'], [/red$/, /green$/, /grey$/]],
  ['in two places', ['owl *red', 'owl *tan', 'elk *red'], [/^owl.*red$/, /^owl.*tan$/, /^elk/]],
  ['by going on', ['*hat', '*hat and scarf'], [/hat$/, /and scarf$/]],
])('keeps the words in which long texts differ %s', (_, prompts, expected) => {
  const shared = 'keep the light and the pose just as they are, '.repeat(5);
  const items = itemsOf(...prompts.map((prompt) => ({ prompt: prompt.replace('*', shared) })));
  const texts = items.map(
    (item) => captionOf(item, { varying: ['prompt'], items }, 80).lines[0].text,
  );
  expect(texts).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  expect(Math.max(...texts.map(({ length }) => length))).toBeLessThanOrEqual(80);
});
