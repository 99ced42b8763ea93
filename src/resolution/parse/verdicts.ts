// What people say of their own ratings: "my favourite", "the last one I liked".
import { ratingFilter, type Filter } from './filters.js';
import type { Meaning } from './word.js';

const LABELLED: Filter = { kind: 'label', labels: [] };

const BEST: Meaning = {
  order: { by: 'rating', from: 'highest', sure: true },
  instead: [{ filter: LABELLED, isGuess: true }, { isGuess: true }],
};
const GOOD: Meaning = {
  filter: ratingFilter('>=', 4),
  instead: [
    {
      filter: { kind: 'any', groups: [[ratingFilter('=', 3)], [LABELLED, ratingFilter('=', 0)]] },
      isGuess: false,
    },
    { isGuess: true },
  ],
};
const BAD: Meaning = {
  filter: { kind: 'any', groups: [-1, 1, 2].map((rating) => [ratingFilter('=', rating)]) },
  instead: [{ isGuess: true }],
};

/** Not so in "I liked the fog one", nor in "where I scrapped the hat". */
const NO_OBJECT = '(clauseEnd|preposition|link|time|adverb | $)';
/** Such as "one I thought was" and "one that looked". */
const JUDGED = 'picture|medium (relative? speaker | relative&determiner) done|request|be|gave|adverb|article{1,4}';

export const VERDICTS: [string, Meaning][] = [
  [`speaker adverb|manner* [liked|rating determiner? highest&!highly highly?]`, BEST],
  [`${JUDGED} [best] (clauseEnd|time | $)`, BEST],
  ['determiner|possessive [highest choice&!done | choice&!done (?=link determiner)]', BEST], // my TOP PICK
  ['(^ | determiner|possessive|joiner|gave) adverb? [best]', BEST],
  ['possessive [open&!ordinal (hyphen open)? best | index number&picture]', BEST], // my ABSOLUTE FAVOURITE
  ['(^ | determiner|possessive) [worst]', { order: { by: 'rating', from: 'lowest', sure: true } }],
  [`speaker auxiliary? adverb|manner* [liked] ${NO_OBJECT}`, GOOD],
  [`speaker adverb* [rating&done adverb* highly]`, GOOD],
  [`${JUDGED} [praise rating?] (clauseEnd|time | $)`, GOOD],
  ['(^ | determiner|possessive|newest|oldest) adverb? [good] open{0,2} picture|medium', GOOD],
  [`speaker adverb|manner* [disliked] ${NO_OBJECT}`, BAD],
  [
    '[(label preposition determiner?)? rejected] (?!determiner|possessive)',
    { filter: ratingFilter('=', -1) },
  ],
  [`speaker adverb* [remove|refused&done] (clauseEnd|time | $)`, { filter: ratingFilter('=', -1) }],
  [`speaker adverb* [rating&done] ${NO_OBJECT}`, { filter: ratingFilter('>', 0) }],
];
