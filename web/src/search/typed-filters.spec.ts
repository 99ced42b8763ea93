import { expect, it } from '@jest/globals';
import { getFilter, withFilter, withoutFilters } from './typed-filters.js';

it.each([
  ['fog', 'flux', 'fog model:flux '],
  ['Model:sdxl  fog -model:pony', 'flux', 'fog -model:pony model:flux '],
  ['', 'Dream Shaper, v8', 'model:"Dream Shaper, v8" '],
  ['a model:"Dream Shaper" fox', '', 'a fox'],
])('sets the model of %j to %j', (query, value, expected) => {
  expect(withFilter(query, 'model', value)).toBe(expected);
  expect(getFilter(expected, 'model')).toBe(value || undefined);
});

it('tells the words from the filters', () => {
  expect(withoutFilters('red -lora:ink fox model:"a b"').split(/ +/)).toEqual(['red', 'fox', '']);
});
