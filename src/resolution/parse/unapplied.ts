// Words that narrow a reference or turn its meaning are never dropped as filler. Where no rule has
// applied one, the answer is a guess that names it.
import { WordPattern } from './word-pattern.js';
import type { Word } from './word.js';

const COUNTED = 'Order Picture|Content&english+';

const UNAPPLIED = [
  'Order [Optional|Interjection|Verb&!punctuation] Picture&english', // the last OKAY one
  `${COUNTED} Relative Adverb* [open] (?!Filter)`, // the last one that WORKED
  // the last one I KEPT; the last one that was OKAY
  `${COUNTED} Relative|Speaker+ (Verb? be | Joiner|Auxiliary|Adverb|Negation)*
   [(open | (?<=be Adverb*) Interjection&!punctuation) (?<!making)] (?!Auxiliary|Adverb* Filter)`,
  `${COUNTED} from Determiner [Relative] ago`, // the last one from a WHILE back
  // the bridge I DIDN'T keep
  'Picture|Content Relative? Speaker? Auxiliary* [negation&english] (?!!clauseEnd* negated)',
  // the one LIKE #2; a VARIATION of the bridge
  'Picture [Link|Preposition|Subordinator|Verb] index+ number',
  '[variant] Link Determiner',
].map((source) => new WordPattern(source));

export const unappliedIn = (words: Word[]): Word[] =>
  UNAPPLIED.flatMap((pattern) => pattern.findAll(words).flat());
