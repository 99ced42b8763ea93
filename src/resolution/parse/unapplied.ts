// An answer is sure only if each word of the reference was used, or is known to be harmless. Any
// other word makes it a guess that names the word.
import { TELLING, WordPattern } from './word-pattern.js';
import type { Word } from './word.js';

const anyOf = (...sources: string[]): WordPattern => new WordPattern(sources.join(' | '));

/** Before anything is named: "COULD YOU PULL UP the fox". */
const IN_REQUEST = `(?<!Picture|${TELLING} .*)`;
/** Not what is said of a count, which is a condition: "the last one I WOULD USE". */
const IN_COMMENT = '(?<!Order (Picture|Content+ Relative|Speaker|Subordinator !clauseEnd*)?)';
const A_PICTURE = `(index | Determiner ${TELLING}+ Picture)`;

const ACCOUNTED_FOR = anyOf(
  // Used. The plan reports those words of the phrases that it drops.
  'Content|Vague|Filter|Order|Event',
  `(?<!Before|After .* ${TELLING} .*) Before|After&anchor`,
  'Negation (?=!clauseEnd* negated) | (?<=negated .*) TrailingNegation',
  'negation (?=Adverb* remove)', // where I DIDN'T remove it

  // Harmless anywhere. A verb of making is true of every picture.
  'Picture|Medium|Speaker|Possessive|Determiner|Pronoun|Adverb|Punctuation',
  'Link|Preposition|Conjunction|Subordinator|Joiner | Particle&!gerund',
  'Verb&making | Auxiliary&!negation | (?<!indefinite) Relative',

  // Harmless as the frame of a request.
  `${IN_REQUEST} (Interjection|Particle | Verb&request|wish)`,
  `${IN_COMMENT} (Interjection|Optional | Verb&!done | Verb&wish)`,
  `${IN_REQUEST} negation (?=!${TELLING}* (clauseEnd|speaker|pronoun|interjection | Picture Determiner))`, // NO, the fox
  `${IN_COMMENT} (?<!Relative .*) (negation (?=Adverb* knowing) | auxiliary (?=pronoun))`, // I CAN'T find it
  `Verb&request (?=on | !clauseEnd* ${TELLING}|Before)`, // where I USED flux
  '(?<=Speaker|Order) Verb&!done (?!Picture)', // the last one I THINK
  '(?<!be Adverb* | outward) Interjection|Optional (?!Picture|Content)', // the latest PLEASE
  '(?<!Order .*) Relative (?=ago)', // the fox from a WHILE back
  '(?<=clauseEnd Speaker?) Auxiliary', // the fox, DON'T change it
  '(?<=index number clauseEnd .*) !negation', // #3, which I PRINTED
);

/** No word is harmless where it judges what is counted, or sets the picture against another. */
const NARROWING = anyOf(
  '(?<=Order Picture|Content+ Relative|Speaker !clauseEnd*) assent|praise&!Content', // the last one that went OK
  '(?<=Order .+) Subordinator (?=number $)', // the last fox BUT one
  'contrast&!Negation|wish (?!Picture Link)', // the OTHER fox; not: the other one with fog
  `(?<!Event|${TELLING} .*) contrast&Negation`, // the one INSTEAD OF the fox
  `Subordinator&wish (?=${A_PICTURE})`, // it is LIKE #5
  '(?<=^ Determiner|Possessive kin) Link|on (?=Determiner|index)', // the original OF the fox
  '(?<=number) kin (?=Before index | After)', // two GENERATIONS before #5
  `((?<=done Particle? | (?=gerund)) Link|origin&!Before|After | (?<=Content) Link|Preposition) (?=${A_PICTURE})`, // made WITH #5
  `(?<=^ !${TELLING}* Picture .*) (?<=done | (?=done)) origin&!Before|After (?=article)`, // made FROM the fox
  `(?<=^ !${TELLING}* Picture|Pronoun|contrast Adverb*) Particle|Subordinator&!to (?=origin? Determiner|index)`, // one UP from the fox
  '(?<=Order Picture (Link&to | Before|After|Subordinator)) Determiner|Pronoun $', // the first one after THAT
);

export function unappliedIn(words: Word[]): Word[] {
  const accountedFor = new Set(ACCOUNTED_FOR.findAll(words).flat());
  const narrowing = new Set(NARROWING.findAll(words).flat());
  return words.filter((word) => narrowing.has(word) || !accountedFor.has(word));
}
