import type { Iteration } from '../../sessions/iterations/iteration.js';
import type { Condition } from './conditions.js';
import type { Description } from './description.js';
import type { Name } from './settings.js';

export interface IterationKey {
  sessionKey: number;
  index: number;
}

export const idOf = ({ sessionKey, index }: IterationKey): string => `${sessionKey} ${index}`;

export function newestFirst(one: IterationKey, other: IterationKey): number {
  return other.sessionKey - one.sessionKey || other.index - one.index;
}

/** As much of an iteration as matching needs and a resolved reference shows. */
export interface Entry
  extends
    IterationKey,
    Pick<Iteration, 'prompt' | 'revisedPrompt' | 'dimensions' | 'timestamp' | 'rating' | 'note'> {
  description: Description;
  /** Its settings, size, file, rating and labels, as `settingTerm` writes them. */
  settings: string[];
  /** For an edit, the iteration whose picture it goes on from. */
  source?: Entry;
  /** For an edit, as `editedPicture` names it. */
  edited?: string;
}

/** Meanings are looked for among this many words, the newest. */
export const MAX_VOCABULARY = 40_000;

/** Tokens that stand in a row. With `isPrefix`, the last may be the start of a longer word. */
export interface Run {
  tokens: string[];
  isPrefix?: boolean;
}

/** The words that a description must have to be worth scoring. `{all: []}` asks for none. */
export type Wanted = Run | { all: Wanted[] } | { any: Wanted[] };

/** Where to begin: at either end, or just before an iteration and going back. */
export type Start = 'newest' | 'oldest' | IterationKey;

/**
 * A question about the words in use: which is this text, is spelled like it, is longer and starts
 * with it, or holds it further on.
 */
export interface Lookup {
  relation: 'is' | 'resembles' | 'starts' | 'holds';
  text: string;
}

/** The words found, or undefined when there are too many to list. */
export type LookupAnswer = string[] | undefined;

/**
 * The iterations that a reference or a search looks among. A corpus only narrows them down:
 * `scorePrompt` and `meets` decide what matches.
 */
export interface Corpus {
  /** In order and in batches, at least the entries that have the words and meet the conditions. */
  candidates(
    wanted: Wanted,
    conditions: Condition[],
    start: Start,
  ): AsyncIterable<Entry[]> | Iterable<Entry[]>;
  /** The entries with these keys, less the erased. */
  entriesAt(keys: IterationKey[]): Promise<Entry[]>;
  lookUp(lookups: Lookup[]): Promise<LookupAnswer[]>;
  /** The words that meanings are looked for among. It may list some that no entry has. */
  vocabulary(): Promise<readonly string[]>;
  /** The values of a setting that are in use. Seeds and files have too many to ask for. */
  valuesOf(field: Name['field']): Promise<string[]>;
}
