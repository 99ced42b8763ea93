import { ENGLISH } from './en.js';

/** Words that frame a description, and say nothing of the picture themselves. */
export const FUNCTION_CLASSES = [
  'negation',
  /** Negates what stands before it: "hat gone", 霧なし. */
  'trailingNegation',
  'before',
  'after',
  /** Such as "I" and "we". The word after it is a verb, and describes nothing. */
  'speaker',
  'possessive',
  'determiner',
  /** Names the picture itself. */
  'picture',
  /** May name the picture ("the fog shot") or describe it ("wide shot"). */
  'medium',
  /** Leads from a picture to what is in it: the one WITH fog. */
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
  /** Such as "please", which never describes a picture. */
  'interjection',
  /** Stands inside a phrase without parting it: "'s", a hyphen. */
  'joiner',
  'punctuation',
] as const;

/** Verbs, listed by one form and found by their stem. */
export const VERB_CLASSES =
  'request making knowing wish add remove change replace raise lower toggle label choice'.split(
    ' ',
  );

/** English has every class, and says what each is for. */
export type ListedClass = keyof typeof ENGLISH.words;
export const LISTED_CLASSES = Object.keys(ENGLISH.words) as ListedClass[];

export interface Language {
  /** As `Intl` and chrono-node know it. */
  code: 'en' | 'pt' | 'zh' | 'ja';
  /** The words of each class, with spaces between. `_` joins the words of one entry. A word may be in several classes. */
  words: Partial<Record<ListedClass, string>>;
  /** The numbers from 1 up, with `/` between the forms of each. */
  numbers?: string;
  ordinals?: string;
  /** From 20 up. Each may be followed by a number below ten. */
  tens?: string;
  stem?: (word: string) => string;
  /** The classes that a word has by its ending. */
  endings?: Partial<Record<ListedClass, RegExp>>;
}
