import type { Phrase } from './query.js';
import { applyRules, compileRules, DESCRIBING, WordPattern } from './word-pattern.js';
import { describes, is, hasRole, type Word, type WordClass } from './word.js';

const JOINING = 'Link|Preposition|Conjunction|Joiner|Determiner';
const NEGATED = `(Filter|Order | ${DESCRIBING} (Joiner&!unspaced? ${DESCRIBING})*)`;

/** The signs of a chatty sentence. In a reference that has none, every word describes the picture. */
const FILLER = new WordPattern(
  'Speaker|Possessive|Interjection|Auxiliary|Verb|Event|Pronoun | Relative be Determiner | (Content | Vague&done) Determiner .* Picture|Medium',
);

const MARKS = compileRules<WordClass>([
  [
    // the one WITH A RED DOOR; not: the fog one had more character
    `Picture|Medium (Relative|Determiner | (?<!${DESCRIBING} .) | (?!done)) (?=Link|Preposition)
     [${DESCRIBING}|${JOINING}|Filter|Negation|Adverb|Particle|Pronoun|Picture|bracket+]`,
    'required',
  ],
  [`[${DESCRIBING}|Filter] Joiner? Picture|Medium`, 'required'], // the FOG one
  [`[${DESCRIBING}] (${JOINING}* Filter | Speaker done|Filter)`, 'required'], // the TIGERS I made
  [`Filter Joiner [${DESCRIBING}]`, 'required'], // yesterday's DRAGON
  ['Speaker done? Pronoun|Determiner? [Filter]', 'required'], // I gave it FIVE STARS
  [`Possessive|deadline (?<!Preposition) [${DESCRIBING}|${JOINING}+]`, 'aside'], // my AUNT
  ['. Picture|Medium .* but [!Negation+]', 'aside'], // the fog one, but DARKER
  ['Verb&wish !Verb|Punctuation* (?<!Preposition|Link|Determiner) [time]', 'aside'], // I need it TODAY
  [`[!so+] so Speaker? Verb&!done !Content{0,3} ${DESCRIBING}`, 'aside'], // IT RAINS, so show me fog
  [
    `Negation (Verb|Possessive|Auxiliary|Adverb|Particle|Pronoun|${JOINING} | Picture|Medium Link |
     Vague&gerund|done (?=Determiner|Link))*
     [${NEGATED} (Conjunction Determiner* ${NEGATED})*]`,
    'negated',
  ],
  [
    `[Filter | ${DESCRIBING}+] Joiner|Preposition|Picture|Auxiliary|Adverb* TrailingNegation`,
    'negated',
  ],
]);

export const phraseOf = (words: Word[], more?: Partial<Phrase>): Phrase => ({
  ...{ words, negated: false, required: true, anchor: false, clause: 0 },
  ...more,
});

export const isFilterOrOrder = ({ filter, order }: Phrase): boolean =>
  (filter ?? order) !== undefined;
export const isTime = ({ filter }: Phrase): boolean => filter?.kind === 'time';

/** Groups the words that may describe the picture. Each filter and order is a phrase of its own. */
export function phrasesOf(words: Word[]): Phrase[] {
  applyRules(MARKS, words, (run, mark) => {
    for (const word of run) word.classes.add(mark);
  });
  const isFiller = FILLER.test(words);
  const phrases: Phrase[] = [];
  let [between, clause]: [Word[], number] = [[], 0];
  for (const word of words) {
    if (!describes(word) && !word.parts) {
      between.push(word);
      if (hasRole(word, 'speaker', 'verb', 'relative', 'subordinator') || is(word, 'clauseEnd'))
        clause++;
      continue;
    }
    const place = { negated: is(word, 'negated'), anchor: is(word, 'anchor'), clause };
    const required = (!isFiller || is(word, 'required')) && !is(word, 'aside');
    const last = phrases.at(-1);
    word.gap = between.flatMap(({ tokens }) => tokens);
    if (word.parts) phrases.push({ ...spelledPhrase(word, required), ...place });
    else if (last && goesOn(last, between, word)) {
      last.words.push(word);
      last.required ||= required;
    } else phrases.push(phraseOf([word], { ...place, required }));
    between = [];
  }
  return phrases;
}

function goesOn(
  { words, filter, order, negated, anchor }: Phrase,
  between: Word[],
  next: Word,
): boolean {
  const last = words.at(-1);
  if (filter ?? order ?? (negated !== is(next, 'negated') || anchor !== is(next, 'anchor')))
    return false;
  // "Without fog or rain" lacks two things. In "the mill needs the file", "needs" is a verb.
  if (negated) return between.every((word) => hasRole(word, 'joiner'));
  if (hasRole(between[0], 'determiner') && (hasRole(last, 'content') || is(last, 'done')))
    return false;
  if (hasRole(last, 'vague') && is(last, 'request')) return false;
  return between.every(
    (word) =>
      hasRole(word, 'link', 'preposition', 'conjunction', 'joiner', 'determiner') ||
      (is(word, 'required') && hasRole(word, 'adverb', 'particle', 'pronoun')),
  );
}

function spelledPhrase(word: Word, isPlaced: boolean): Phrase {
  const { filter, order, instead, parts = [] } = word;
  const words = parts.filter((part) => is(part, 'open') && !is(part, 'choice'));
  const isBareShape = filter?.kind === 'shape' && !words.some((part) => is(part, 'format'));
  const prefersPrompt =
    word.prefersPrompt === true ||
    isBareShape ||
    order?.sure === false ||
    words.some((part) => is(part, 'rejected', 'stars'));
  const required =
    order !== undefined || (prefersPrompt ? isPlaced : !is(word, 'aside') || !is(word, 'time'));
  return phraseOf(words, { filter, order, instead, prefersPrompt, required });
}
