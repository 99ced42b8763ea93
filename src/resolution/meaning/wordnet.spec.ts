import { expect, it } from '@jest/globals';
import { definitionOf, isNoun, kindsOf, oppositesOf } from './wordnet.js';

it.each([
  ['orca', 'killer whale, killer, orca, grampus, predatory black-and-white toothed whale'],
  ['wolves', 'wolf, any of various predatory'],
  ['dancing', 'dance, move in a graceful'],
  ['galore', 'galore, in great numbers'],
])('defines %s by its synonyms and its commonest sense', (word, start) => {
  expect(definitionOf(word)?.slice(0, start.length)).toBe(start);
});

it.each(['', ' ', 'zzzz', '猫', 'labrador'])('has no definition of %j', (word) => {
  expect(definitionOf(word)).toBeUndefined();
});

it('finds the first noun, the last, and compounds', () => {
  expect(["'hood", 'zyrian', 'killer whales', 'merry-go-round'].filter(isNoun)).toHaveLength(4);
  expect(isNoun('killer wha')).toBe(false);
});

it('finds the kinds of an adjective, but not its opposite', () => {
  const used = ['furious', 'calm', 'unangry'];
  expect([...kindsOf('angry', (word) => used.includes(word))]).toEqual(['furious']);
});

it.each([
  ['sunset', 'sunrise'],
  ['happy', 'unhappy'],
])('knows that the opposite of %s is %s', (word, opposite) => {
  expect(oppositesOf(word)).toContain(opposite);
});

it('finds the kinds of a noun, but not its neighbours or what it is a kind of', () => {
  const used = ['greyhounds', 'retriever', 'wolf', 'animal', 'sausage', 'frankfurter'];
  const kinds = kindsOf('dog', (word) => used.includes(word));
  expect([...kinds].sort()).toEqual(['greyhounds', 'retriever']);
});
