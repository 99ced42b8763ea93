import type { Phrase, Query } from '../parse/query.js';
import { is, type Word } from '../parse/word.js';

const MAX_ALTERNATIVES = 16;

/** A query for each way to choose among the sides of its "or". */
export function alternativesOf(query: Query): Query[] {
  const { words } = query;
  const isOr = (word: Word): boolean => is(word, 'or');
  if (!words.some(isOr)) return [query];
  const followsOr = (word: Word): boolean =>
    word.gap.length > 0 && words.slice(0, words.indexOf(word)).slice(-word.gap.length).some(isOr);
  let choices: Phrase[][] = [[]];
  for (const phrase of query.phrases) {
    const sides = sidesOf(phrase.words, followsOr).map((side) => ({ ...phrase, words: side }));
    choices = choices.flatMap((chosen) => sides.map((side) => [...chosen, side]));
    if (choices.length > MAX_ALTERNATIVES) return [query];
  }
  return choices.map((phrases) => ({ ...query, phrases }));
}

/**
 * "A red boat or a bridge" has two whole things. With no article, the sides are equally long, and
 * share the other words: "girl smile OR happy", "red or blue car".
 */
function sidesOf(words: Word[], followsOr: (word: Word) => boolean): Word[][] {
  const starts = words.flatMap((word, at) => (at === 0 || followsOr(word) ? at : []));
  const sides = starts.map((start, at) => words.slice(start, starts[at + 1]));
  if (sides.length < 2) return [words];
  if (sides.slice(1).some(([first]) => first && first.gap.length > 1)) return sides;
  const length = Math.min(...sides.map((side) => side.length));
  const [before = [], after = []] = [sides[0]?.slice(0, -length), sides.at(-1)?.slice(length)];
  return sides.map((side, at) => {
    const own =
      at === 0 ? side.slice(-length) : at === sides.length - 1 ? side.slice(0, length) : side;
    return [...before, ...own, ...after];
  });
}
