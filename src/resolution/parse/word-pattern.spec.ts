import { expect, it } from '@jest/globals';
import { WordPattern } from './word-pattern.js';
import { readWords } from './words.js';

const find = (source, text) =>
  new WordPattern(source)
    .findAll(readWords(text).words)
    .map((run) => run.map((word) => word.text).join(' '));

it.each([
  ['colour open', ['red kite', 'blue sky']],
  ['determiner|preposition+', ['the', 'in a']],
  ['open&!colour', ['kite', 'sky']],
  ['!open|determiner', ['in']],
  ['Preposition .* [colour] . $', ['blue']],
  ['(?<!colour) [Content]', ['red', 'blue']],
  ['^ determiner | Content $', ['the', 'sky']],
  ['number', []],
])('%j finds %j', (source, runs) => {
  expect(find(source, 'the red kite in a blue sky')).toEqual(runs);
});

it('refuses a name that is no class or role', () => {
  expect(() => new WordPattern('colour nuon')).toThrow("'nuon' is no class or role");
});
