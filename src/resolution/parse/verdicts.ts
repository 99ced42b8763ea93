// What people say of their own ratings: "my favourite", "the last one I liked".
import { ratingFilter, type Filter } from './filters.js';
import type { Meaning } from './word.js';

const LABELLED: Filter = { kind: 'label', labels: [] };

const BEST: Meaning = {
  order: { by: 'rating', from: 'highest', sure: true },
  instead: [{ filter: LABELLED, isGuess: true }, { isGuess: true }],
};
const FAIR = [[ratingFilter('=', 3)], [LABELLED, ratingFilter('=', 0)]];
const GOOD: Meaning = {
  filter: ratingFilter('>=', 4),
  instead: [{ filter: { kind: 'any', groups: FAIR }, isGuess: false }, { isGuess: true }],
};
const GOOD_OR_WORD: Meaning = { ...GOOD, prefersPrompt: true };
const BAD: Meaning = {
  filter: { kind: 'any', groups: [-1, 1, 2].map((rating) => [ratingFilter('=', rating)]) },
  instead: [{ isGuess: true }],
};
const REJECTED: Meaning = { filter: ratingFilter('=', -1) };
const DROPPED: Meaning = { ...REJECTED, instead: [{ isGuess: true }] };

const SPEAKER = 'speaker (joiner (?=adverb* done))? be|link|adverb|manner|auxiliary&!negation*';
/** Not so in "I liked the fog one", nor in "where I scrapped the hat". */
const NO_OBJECT = '(clauseEnd|preposition|link|time|adverb|before|after | $)';
const COUNT = 'newest|oldest|ordinal adverb?';
/** Such as "one I thought was" and "one that looked". */
const JUDGED = `picture|medium (relative? speaker (done|request be | gave article) |
  relative&determiner adverb* (be | request outward?)) adverb*`;

export const VERDICTS: [string, Meaning][] = [
  [`${SPEAKER} [liked|rating determiner? highest&!highly highly?]`, BEST],
  [`${JUDGED} [best] (clauseEnd|time | $)`, BEST],
  [
    '(^ | determiner|possessive) [highest choice&!done | choice&!done (?=link&!to determiner)]',
    BEST,
  ], // my TOP PICK
  ['(^ | determiner|possessive|joiner|gave|ordinal) adverb? [best]', BEST],
  ['possessive [open&!ordinal (hyphen open)? best | index number&picture]', BEST], // my ABSOLUTE FAVOURITE
  [
    '(^ | determiner|possessive|ordinal) [worst]',
    { order: { by: 'rating', from: 'lowest', sure: true } },
  ],
  [`${SPEAKER} [liked] ${NO_OBJECT}`, GOOD],
  [`${SPEAKER} [rating&done adverb* highly]`, GOOD],
  [`${JUDGED} [determiner? praise rating?] (clauseEnd|time | $)`, GOOD],
  ['(^ | determiner|possessive) adverb? [good] picture|medium', GOOD],
  [`${COUNT} [praise&!best | good] picture|medium`, GOOD], // the last NICE one
  ['[good rating]', GOOD],
  [
    `(${COUNT} | ^ determiner? (?=!grand open{0,2} picture|medium? $)) [good] (open | $)`,
    GOOD_OR_WORD,
  ], // the GOOD witch
  ['unrejected', { filter: ratingFilter('>=', 0) }],
  [`(^ | determiner|possessive | ${COUNT}) [bad] picture`, BAD],
  [`${JUDGED} [bad] (clauseEnd|time | $)`, BAD],
  ['unrated', { filter: ratingFilter('=', 0) }],
  [`${SPEAKER} [disliked] ${NO_OBJECT}`, BAD],
  ['[(label preposition determiner?)? rejected] (?!determiner|possessive)', REJECTED],
  [`${SPEAKER} [remove|refused&done] (clauseEnd|time | $)`, DROPPED],
  [`${SPEAKER} [rating&done] ${NO_OBJECT}`, { filter: ratingFilter('>', 0) }],
];
