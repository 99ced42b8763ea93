import { expect, it } from '@jest/globals';
import { shadesOf } from './shades.js';

it.each([
  ['purple', 'lilac', 1],
  ['gray', 'charcoal', 1],
  ['red', 'scarlet', 1],
  ['yellow', 'olive', 0.5],
  ['orange', 'scarlet', undefined],
  ['red', 'orange', undefined],
  ['red', 'red', undefined],
  ['dog', 'lilac', undefined],
])('gives %s a share in %s of %s', (colour, shade, share) => {
  expect(shadesOf(colour).get(shade)).toBe(share);
});
