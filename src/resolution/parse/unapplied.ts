// Words that narrow a reference or turn its meaning are never dropped as filler. Where no rule has
// applied one, the answer is a guess that names it.
import { MADE } from './roles.js';
import { WordPattern } from './word-pattern.js';
import type { Word } from './word.js';

const COUNTED = 'Order Picture|Content&english+';

const UNAPPLIED = [
  'Order [(?!making&!gerund) Optional|Interjection|Verb&!punctuation] Picture&english', // the last OKAY one
  `${COUNTED} Relative Adverb* [open] (?!Filter | Particle $)`, // the last one that WORKED
  // the last one I KEPT; the last one that was OKAY; not: the last one I think
  `${COUNTED} Relative|Speaker+ (Verb? be | Joiner|Auxiliary|Adverb|Negation)*
   [(open ((?<=done) | (?<!Speaker .)) | (?<=be Adverb*) Interjection&!punctuation) (?<!making)]
   (?!Auxiliary|Adverb* Filter)`,
  `${COUNTED} from Determiner [Relative] ago`, // the last one from a WHILE back
  // the bridge I DIDN'T keep; not: the bridge I can't find
  'Picture|Content Relative? (Speaker (?=didNot) | Auxiliary*) [negation&english] (?!!clauseEnd* negated)',
  'Content [trailingNegation&gerund] Determiner', // the owl MISSING its hat
  // These mean another picture than the one that they name.
  '^ Determiner Picture [wish] index',
  '^ Determiner [variant|edit] Link Determiner|index',
  `${MADE} [origin&!After] article`,
].map((source) => new WordPattern(source));

export const unappliedIn = (words: Word[]): Word[] =>
  UNAPPLIED.flatMap((pattern) => pattern.findAll(words).flat());
