import { FUNCTION_CLASSES, type ListedClass } from '../languages/language.js';
import type { QueryWord } from '../text/pattern.js';
import type { Filter, Order, ParameterField } from './filters.js';

/** The classes that no language lists. Those of the second line are set by a word's place. */
export const DERIVED_CLASSES = [
  ...(['number', 'ordinal', 'open', 'unspaced', 'english', 'clauseEnd'] as const),
  ...(['time', 'setting', 'required', 'aside', 'negated', 'anchor'] as const),
];
export type WordClass = ListedClass | (typeof DERIVED_CLASSES)[number];

/** The part that a word plays in its sentence. A function word's is its class, as a rule. */
export const ROLES = [
  ...FUNCTION_CLASSES,
  'content',
  /** Content that a prompt may leave unsaid: "wearing", "little". */
  'vague',
  /** Content that is not missed if no prompt has it: "the sketch of fog". */
  'optional',
  /** A verb of the filler. */
  'verb',
  /** Tells of adding, removing or changing. */
  'event',
  'filter',
  'order',
] as const;
export type Role = (typeof ROLES)[number];

/** A word of a reference: one token, or several that only make sense together (直升机, 16:9). */
export interface Word extends QueryWord, Meaning {
  classes: Set<WordClass>;
  role: Role;
  /** Whether no space stands before it. */
  attached: boolean;
  /** The value of a number or an ordinal. */
  value?: string;
  /** For words that a rule has made one: the words. */
  parts?: Word[];
  /** The setting that it names. */
  setting?: Setting;
}

/** A setting that some iterations have, with its values. */
export interface Setting {
  field: ParameterField;
  values: readonly string[];
}

/** What some words spell. */
export interface Meaning {
  filter?: Filter;
  order?: Order;
  /** Whether its words are likelier to be a prompt's, if one has them: "portrait", "last supper". */
  prefersPrompt?: boolean;
  /** What to try in turn if nothing fits that. One with no filter passes the words over. */
  instead?: { filter?: Filter; isGuess: boolean }[];
}

export const is = (word: Word | undefined, ...classes: WordClass[]): boolean =>
  classes.some((name) => word?.classes.has(name));

export const hasRole = (word: Word | undefined, ...roles: Role[]): boolean =>
  word !== undefined && roles.includes(word.role);

export const describes = (word?: Word): boolean => hasRole(word, 'content', 'vague', 'optional');

/** The first of these classes that one of the words has. */
export const classIn = <Class extends WordClass>(
  words: Word[],
  classes: readonly Class[],
): Class | undefined => classes.find((name) => words.some((word) => is(word, name)));

export const joinWords = (words: Pick<Word, 'text' | 'attached'>[]): string =>
  words.map(({ text, attached }, at) => (at > 0 && !attached ? ` ${text}` : text)).join('');

/** Puts one word in the place of a run of `words`. */
export function mergeWords(words: Word[], run: Word[], more: Partial<Word>): void {
  const [first] = run;
  const merged = { text: joinWords(run), tokens: run.flatMap(({ tokens }) => tokens), ...more };
  if (first) words.splice(words.indexOf(first), run.length, { ...first, ...merged });
}
