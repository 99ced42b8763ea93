import { ENGLISH } from './en.js';

/** Words that frame a description, and say nothing of the picture themselves. */
export const FUNCTION_CLASSES = [
  'negation',
  /** Negates what stands before it: "hat gone", 霧なし. */
  'trailingNegation',
  'before',
  'after',
  /** The subject of filler, so a verb comes next. */
  'speaker',
  'possessive',
  'determiner',
  /** Names the picture itself. */
  'picture',
  /** May name the picture ("the fog shot") or describe it ("wide shot"). */
  'medium',
  /** Leads from a picture to what is in it. */
  'link',
  'relative',
  'auxiliary',
  'pronoun',
  'preposition',
  'conjunction',
  /** Opens a reason, a purpose or a contrast, and so ends a description. */
  'subordinator',
  'particle',
  'adverb',
  /** Is heard only in filler. */
  'interjection',
  /** Stands inside a phrase without parting it: "'s", a hyphen. */
  'joiner',
  'punctuation',
] as const;

/** Verbs, listed by one form and found by their stem. */
export const VERB_CLASSES = 'request wish add remove change replace raise lower label choice'.split(
  ' ',
);

/** English has every class, and says what each is for. */
export type ListedClass = keyof typeof ENGLISH.words;
export const LISTED_CLASSES = Object.keys(ENGLISH.words) as ListedClass[];

export interface Language {
  /** As `Intl` and chrono-node know it. */
  code: 'en' | 'pt' | 'zh' | 'ja';
  /** Parted by spaces; `_` joins the words of one entry. A word may be in several classes. */
  words: Partial<Record<ListedClass, string>>;
  /** From 1 up; `/` parts the forms of one. */
  numbers?: string;
  ordinals?: string;
  /** From 20 up. Each may be followed by a number below ten. */
  tens?: string;
  stem?: (word: string) => string;
  /** The classes that a word has by its ending. */
  endings?: Partial<Record<ListedClass, RegExp>>;
}
