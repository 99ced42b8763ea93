import type { Filter } from '../parse/filters.js';
import type { Phrase, Query } from '../parse/query.js';
import { describes, hasRole, is, joinWords, type Word } from '../parse/word.js';
import { type Vocabulary, withNames } from '../plan/names-in-query.js';
import { WEAK_SCORE } from '../text/weights.js';
import { isNoun } from './wordnet.js';

/** Words of a query that may describe one picture together. */
export interface Sought {
  /** Those that no prompt has, and that are looked for by their meaning. */
  unknown: Word[];
  known: Word[];
  /** The unknown words, each with the neighbours that make one noun with it: "killer whale". */
  terms: string[];
  filters: Filter[];
  /** Whether a filter or a ranking leaves few pictures to choose from. */
  isNarrowed: boolean;
  isSearch: boolean;
}

const MAX_GROUPS = 3;
export const MAX_WORDS = 6;
/** The most tokens in a compound noun, counting its hyphens. */
const MAX_TERM_LENGTH = 5;

export const isTelling = (word: Word): boolean =>
  describes(word) &&
  !hasRole(word, 'optional') &&
  !is(word, 'vague', 'praise', 'request', 'wish', 'number');

const wordsOf = ({ filter, order, negated, words }: Phrase): Word[] =>
  (filter ?? order ?? negated) ? [] : words.filter(isTelling);

/** The words that surely describe the picture, by their place or because a prompt has one of them. */
export function tellingIn({ phrases }: Query, vocabulary: Vocabulary): Word[] {
  const isKnown = (word: Word): boolean => vocabulary.weightOf(word) > WEAK_SCORE;
  return phrases
    .filter((phrase) => phrase.required || wordsOf(phrase).some(isKnown))
    .flatMap(wordsOf);
}

/**
 * What to look for by meaning. Where a chatty sentence does not show which of its phrases describes
 * the picture, each is tried alone, the last first. A search seeks the last word if prompts have them all.
 */
export function soughtIn(parsed: Query, vocabulary: Vocabulary, isSearch: boolean): Sought[] {
  const query = withNames(parsed, vocabulary);
  const [{ phrases }, filters] = [query, filtersOf(query)];
  const isNarrowed =
    filters.length > 0 || phrases.some(({ order }) => order && order.by !== 'index');
  const isKnown = (word: Word): boolean => vocabulary.weightOf(word) > WEAK_SCORE;
  const telling = tellingIn(query, vocabulary);
  const groups =
    telling.length > 0
      ? [telling]
      : phrases.map((phrase) => wordsOf(phrase).filter((word) => !is(word, 'aside'))).reverse();
  return groups
    .map((words) => {
      const lacked =
        isSearch && words.every(isKnown) ? words.slice(-1) : words.filter((word) => !isKnown(word));
      const terms = termsOf(lacked, parsed.words);
      // The lights of the northern lights are not those of a prompt.
      const unknown = words.filter((word) => terms.some((term) => term.includes(word)));
      const known = words.filter((word) => !unknown.includes(word));
      return { unknown, known, terms: terms.map(joinWords), filters, isNarrowed, isSearch };
    })
    .filter(
      ({ unknown, known }) => unknown.length > 0 && unknown.length + known.length <= MAX_WORDS,
    )
    .slice(0, MAX_GROUPS);
}

/** The filters that a picture must surely pass. */
export const filtersOf = ({ phrases, history }: Query): Filter[] =>
  phrases.flatMap(({ filter, negated, instead }) =>
    filter && !history && (!instead || filter.kind === 'time') ? { ...filter, negated } : [],
  );

function termsOf(unknown: Word[], all: Word[]): Word[][] {
  const ends = [...all.keys()].filter((at) => describes(all[at]));
  const compounds = ends
    .flatMap((from) => ends.map((to) => all.slice(from, to + 1)))
    .filter(({ length }) => length > 1 && length <= MAX_TERM_LENGTH)
    .filter((words) => words.some((word) => unknown.includes(word)) && isNoun(joinWords(words)))
    .sort((one, other) => other.length - one.length);
  const terms = unknown.map((word) => compounds.find((words) => words.includes(word)) ?? [word]);
  return [...new Set(terms)];
}
