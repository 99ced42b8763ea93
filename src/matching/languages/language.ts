/** Words that frame a description, and say nothing of the picture themselves. */
export const FUNCTION_CLASSES = [
  'negation',
  /** Negates what stands before it: "hat gone", 霧なし. */
  'trailingNegation',
  'before',
  'after',
  /** The subject of talk, so a verb comes next. */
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
  /** Is heard only in talk. */
  'interjection',
  /** Stands inside a phrase without parting it: "'s", a hyphen. */
  'joiner',
  'punctuation',
] as const;

/** Verbs, listed by one form and found by their stem. */
export const VERB_CLASSES = [
  /** Of asking, finding and making. */
  'request',
  'wish',
  'add',
  'remove',
  'change',
  'replace',
  /** Which way a number changed. */
  'raise',
  'lower',
  'label',
] as const;

/** Words that describe a picture like any other, unless a rule of the grammar takes them. */
type CueClass =
  /** A prompt may well leave it unsaid, or say it otherwise. */
  | 'vague'
  | 'praise'
  | 'colour'
  /** A medium that a prompt may well name. */
  | 'technique'
  | 'irregularPast'
  /** A verb after which "back 3" is a distance. */
  | 'motion'
  | ('seed' | 'steps' | 'step' | 'cfg' | 'pixels' | 'rating' | 'stars' | 'rejected')
  | ('model' | 'lora' | 'sampler' | 'weight')
  | ('wide' | 'tall' | 'square' | 'widest' | 'tallest' | 'largest' | 'smallest' | 'format' | 'by')
  | ('highest' | 'lowest' | 'above' | 'below' | 'equal' | 'atLeast' | 'atMost')
  | ('today' | 'yesterday' | 'twoDaysAgo' | 'thisWeek' | 'lastWeek' | 'lastMonth' | 'dayPart')
  | ('minute' | 'hour' | 'day' | 'weekend' | 'week' | 'month' | 'year' | 'few')
  | ('ago' | 'agoBefore' | 'past' | 'this' | 'since' | 'deadline' | 'from' | 'to' | 'but')
  | ('index' | 'version' | 'nth' | 'fromEnd' | 'oldest' | 'newest' | 'penultimate' | 'earlier')
  | ('previous' | 'current' | 'next');

export type FunctionClass = (typeof FUNCTION_CLASSES)[number];
export type ListedClass = FunctionClass | (typeof VERB_CLASSES)[number] | CueClass;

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
  /** Endings of a verb whose subject is the speaker, where no pronoun need say so. */
  firstPerson?: RegExp;
  /** Endings of a verb that goes on describing: "holding". */
  gerund?: RegExp;
  /** Endings of a verb that tells what was done. */
  participle?: RegExp;
  adverb?: RegExp;
}
