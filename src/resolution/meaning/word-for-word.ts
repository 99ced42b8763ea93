import type { Entry } from '../corpus/corpus.js';
import type { Query } from '../parse/query.js';
import type { Word } from '../parse/word.js';
import type { Vocabulary } from '../plan/names-in-query.js';
import { phraseWith, promptsOf } from '../rank/phrase-of.js';
import { holds, type Match, type Scope, take } from '../rank/scope.js';
import { inAnyForm, patternOf, type Synonym } from '../text/pattern.js';
import { WEAK_SCORE, WEIGHT } from '../text/weights.js';
import type { Meant } from './meaning.service.js';
import { filtersOf, isTelling, MAX_WORDS, tellingIn } from './sought.js';

/**
 * Finds a picture that has every word of a description, or another for it: a beagle on a beach for
 * "the dog on the beach". In "the sofa without the dog", the beagle is refused, if no prompt says "dog".
 */
export async function wordForWord(
  query: Query,
  vocabulary: Vocabulary,
  scope: Scope,
  synonymsOf: (word: Word, others: Word[]) => Promise<Synonym[]>,
): Promise<Meant | undefined> {
  const wanted = tellingIn(query, vocabulary);
  const unwanted = query.phrases
    .filter(({ negated, filter, order }) => negated && !filter && !order)
    .flatMap(({ words }) => words)
    .filter((word) => isTelling(word) && vocabulary.weightOf(word) <= WEAK_SCORE);
  const all = [...wanted, ...unwanted];
  // One word alone says too little, and is compared with whole pictures.
  const isLone = wanted.length < 2 && unwanted.length === 0;
  if (query.history || isLone || all.length > MAX_WORDS) return undefined;

  const synonyms = [];
  for (const word of all) synonyms.push(await synonymsOf(word, wanted));
  const widened = withSynonyms(all, synonyms);
  const widen = (words: Word[]): Word[] => words.map((word) => widened.get(word) ?? word);
  const among = await scope.where(filtersOf(query));
  const best = widened.size > 0 ? await bestWith(widen(wanted), among) : undefined;
  if (!best) return undefined;

  const meant = (said: Word[], entry: Entry): Meant => ({
    said: said.map(({ text }) => text).join(' '),
    nearest: [],
    score: best.score * WEIGHT.derivative,
    phrase: phraseWith(widen(said), promptsOf(entry)),
    query: {
      ...query,
      passages: [],
      words: widen(query.words),
      phrases: query.phrases.map((phrase) => ({ ...phrase, words: widen(phrase.words) })),
    },
  });
  const renamed = wanted.filter((word) => !holds(best, word));
  if (renamed.length > 0) return meant(renamed, best);
  for (const word of unwanted) {
    const refused = await bestWith(widen([...wanted, word]), among);
    if (refused) return meant([word], refused);
  }
  return undefined;
}

/** Each synonym goes to the word that it fits best, so that a kitchen is not both halves of "dining room". */
function withSynonyms(words: Word[], synonyms: Synonym[][]): Map<Word, Word> {
  const ranked = synonyms.flat().sort((one, other) => one.weight - other.weight);
  const bestFits = new Set(new Map(ranked.map((own) => [own.tokens.join(), own])).values());
  return new Map(
    words.flatMap((word, at) => {
      const own = synonyms[at]?.filter((synonym) => bestFits.has(synonym)) ?? [];
      return own.length > 0 ? [[word, { ...word, synonyms: own }]] : [];
    }),
  );
}

async function bestWith(words: Word[], scope: Scope): Promise<Match | undefined> {
  const [best] = await take(scope.bestFirst(inAnyForm(patternOf(words, [], false))), 1);
  return best && words.every((word) => holds(best, word)) ? best : undefined;
}
