import { isGrammar, roleOf } from '../filler.js';
import { oppositeOf, type CountedQuery, type Query } from '../query.js';
import { scorePrompt } from '../score.js';
import { editsBetween } from '../spelling.js';
import { BEST_LOOSE_SCORE, roundScore, WEAK_SCORE, WEIGHT } from '../weights.js';
import { allThatReach, Matches } from './matches.js';
import { mirrored, oldestFirst } from './oldest-first.js';
import type { IndexedPrompt, PromptIndex } from './prompt-index.js';
import type { Match } from './ranking.js';

const MOST_ALTERNATIVES = 5;
const MOST_SUGGESTIONS = 5;
const FIRST_BATCH = 12;

/** What a reference resolves to, then its alternatives. */
export async function bestMatches<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  query: Query,
  excludedIndex?: number,
): Promise<Match<Row>[]> {
  const matches = await tiesOrCounted(index, query, excludedIndex);
  const gist = matches.length === 0 ? query.gist?.() : undefined;
  if (!gist) return matches;
  // The gist is guess enough, so a match that is weak in itself does not count.
  return (await tiesOrCounted(index, gist, excludedIndex))
    .filter(({ score }) => score >= WEAK_SCORE)
    .map((match) => ({ ...match, score: roundScore(match.score * WEIGHT.longShot) }));
}

async function tiesOrCounted<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  query: Query,
  excludedIndex?: number,
): Promise<Match<Row>[]> {
  const ties = await bestTies(index, query, excludedIndex);
  // A prompt that has "last supper" is what "the last supper" means.
  if (!query.counted || (ties[0]?.score ?? 0) >= WEIGHT.near) return ties;
  const match = await countedMatch(index, query.counted, excludedIndex);
  return match ? [match] : ties;
}

/** Counts along the matches that are nearly as good as the best, so that a plural is not passed over. */
export async function countedMatch<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  { query, from, skip, weight }: CountedQuery,
  excludedIndex?: number,
): Promise<Match<Row> | undefined> {
  const [best] = await bestTies(index, query, excludedIndex);
  if (!best) return undefined;
  const least = roundScore(best.score * WEIGHT.near);
  const restore = from === 'oldest' ? mirrored : <At>(place: At): At => place;
  const matches = await allThatReach(from === 'oldest' ? oldestFirst(index) : index, query, least, {
    expected: skip + 1,
    accepts: (row) => restore(row).index !== excludedIndex,
  });
  for (let passed = 0; passed < skip; passed++) await matches.next(least);
  const match = await matches.next(least);
  return (
    match && { ...restore(match), score: roundScore(scorePrompt(query, match.prompt) * weight) }
  );
}

/** The newest of the best matches, then up to five that tie with it: other prompts before copies. */
async function bestTies<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  query: Query,
  excludedIndex?: number,
): Promise<Match<Row>[]> {
  const wanted = 1 + MOST_ALTERNATIVES;
  const matches = new Matches(index, query, {
    expected: FIRST_BATCH,
    enoughCopies: wanted,
    accepts: (row) => row.index !== excludedIndex,
  });
  const different: Match<Row>[] = [];
  const copies: Match<Row>[] = [];
  while (different.length < wanted) {
    const match = await matches.next(different[0]?.score);
    if (!match) break;
    (different.some(({ prompt }) => prompt === match.prompt) ? copies : different).push(match);
  }
  const [best] = different;
  if (best && best.score <= BEST_LOOSE_SCORE && (await singlesOutNothing(index, query))) return [];
  return [...different, ...copies].slice(0, wanted);
}

/** Where no prompt has fog, "the one without fog" fits them all and so names none. */
async function singlesOutNothing(
  index: PromptIndex<IndexedPrompt>,
  query: Query,
): Promise<boolean> {
  const opposite = oppositeOf(query);
  if (!opposite) return false;
  return !(await new Matches(index, opposite, { expected: 1, accepts: () => true }).next());
}

/** The words in use that are spelled most like those of a query, the nearest first. */
export async function nearestWords(
  index: PromptIndex<IndexedPrompt>,
  query: Query,
): Promise<string[]> {
  const asked = (query.wordSets[0]?.words ?? []).map(({ text }) => text);
  const answers = await index.words(asked.map((text) => ({ relation: 'resembles', text })));
  const nearest = asked
    .flatMap((text, at) =>
      (answers[at] ?? []).map((word) => ({ word, edits: editsBetween(text, word) })),
    )
    .filter(({ word, edits }) => Number.isFinite(edits) && !isGrammar(roleOf(word)))
    .sort((one, other) => one.edits - other.edits || one.word.localeCompare(other.word, 'en'));
  return [...new Set(nearest.map(({ word }) => word))].slice(0, MOST_SUGGESTIONS);
}
