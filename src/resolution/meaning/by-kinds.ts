import type { Entry } from '../corpus/corpus.js';
import type { Query } from '../parse/query.js';
import { joinWords, type Word } from '../parse/word.js';
import type { Vocabulary } from '../plan/names-in-query.js';
import { phraseWith, promptsOf } from '../rank/phrase-of.js';
import { holds, type Match, type Scope, take } from '../rank/scope.js';
import { inAnyForm, patternOf } from '../text/pattern.js';
import { WEAK_SCORE, WEIGHT } from '../text/weights.js';
import type { Meant } from './meaning.service.js';
import { shadesOf } from './shades.js';
import { filtersOf, isTelling, MAX_WORDS, tellingIn } from './sought.js';
import { closeness, type Vectors } from './vectors.service.js';
import { kindsOf } from './wordnet.js';

/** WordNet has a calendar as a kind of table. The model tells that nobody means that sense. */
const LEAST_CLOSENESS = 0.2;

/**
 * Finds a picture that has every word of a description, or a kind of it: a beagle on a beach for
 * "the dog on the beach". What no prompt has by name is also refused by its kinds: "without the dog".
 */
export async function byKinds(
  query: Query,
  vocabulary: Vocabulary,
  scope: Scope,
  vectors: Vectors,
): Promise<Meant | undefined> {
  const wanted = tellingIn(query, vocabulary);
  const unwanted = query.phrases
    .filter(({ negated, filter, order }) => negated && !filter && !order)
    .flatMap(({ words }) => words)
    .filter((word) => isTelling(word) && vocabulary.weightOf(word) <= WEAK_SCORE);
  const count = wanted.length + unwanted.length;
  // For one word alone, the model chooses among its kinds and whatever else is near.
  if (query.history || count > MAX_WORDS || (unwanted.length === 0 && count < 2)) return undefined;

  const inUse = new Set(await scope.corpus.vocabulary());
  const widened = new Map<Word, Word>();
  for (const word of [...wanted, ...unwanted]) {
    const synonyms = await standInsFor(word.text, inUse, vectors);
    if (synonyms.length > 0) widened.set(word, { ...word, synonyms });
  }
  const widen = (words: Word[]): Word[] => words.map((word) => widened.get(word) ?? word);
  const among = await scope.where(filtersOf(query));
  const best = widened.size > 0 ? await bestWith(widen(wanted), among) : undefined;
  if (!best) return undefined;

  const meant = (said: Word[], entry: Entry): Meant => ({
    said: joinWords(said),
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

async function bestWith(words: Word[], scope: Scope): Promise<Match | undefined> {
  const [best] = await take(scope.bestFirst(inAnyForm(patternOf(words, [], false))), 1);
  return best && best.score > WEAK_SCORE ? best : undefined;
}

async function standInsFor(
  text: string,
  inUse: Set<string>,
  vectors: Vectors,
): Promise<{ tokens: string[]; weight: number }[]> {
  const kinds = [...kindsOf(text, (word) => word !== text && inUse.has(word))];
  const sought = kinds.length > 0 ? await vectors.ofText(text) : undefined;
  const own = await vectors.ofWords(kinds, kinds.length);
  const likely = kinds.filter(
    (_, at) => sought && own[at] && closeness(sought, own[at]) >= LEAST_CLOSENESS,
  );
  const shades = [...shadesOf(text).keys()].filter((shade) => inUse.has(shade));
  return [...new Set([...likely, ...shades])].map((word) => ({
    tokens: [word],
    weight: WEIGHT.inflection,
  }));
}
