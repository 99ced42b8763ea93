import { inAnyForm, type Pattern } from '../../matching/pattern.js';
import { scorePrompt } from '../../matching/score.js';
import { roundScore, WEIGHT } from '../../matching/weights.js';
import { allThatReach, Matches } from './matches.js';
import { mirrored, oldestFirst } from './oldest-first.js';
import { textOf, type IndexedPrompt, type PromptIndex } from './prompt-index.js';
import type { Match } from './ranking.js';

export const MAX_ALTERNATIVES = 5;
const FIRST_BATCH = 12;

/** The newest of the best matches, then up to five that tie with it: other prompts before copies. */
export async function bestMatches<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  pattern: Pattern,
  looseOnly = false,
): Promise<Match<Row>[]> {
  const wanted = 1 + MAX_ALTERNATIVES;
  const options = { expected: FIRST_BATCH, enoughCopies: wanted, looseOnly };
  const matches = new Matches(index, pattern, options);
  const different: Match<Row>[] = [];
  const copies: Match<Row>[] = [];
  while (different.length < wanted) {
    const match = await matches.next(different[0]?.score);
    if (!match) break;
    (different.some((other) => textOf(other) === textOf(match)) ? copies : different).push(match);
  }
  return [...different, ...copies].slice(0, wanted);
}

/** Up to `count` of the matches that reach this score: the best, and of equals the oldest, first. */
export async function oldestMatches<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  pattern: Pattern,
  score: number,
  count: number,
): Promise<Match<Row>[]> {
  const matches = new Matches(oldestFirst(index), pattern, { expected: FIRST_BATCH });
  return (await matches.take(count, score)).map(mirrored);
}

/** The first matches from one end, of those nearly as good as the best: a plural counts too. */
export async function matchesFrom<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  exact: Pattern,
  end: 'oldest' | 'newest',
  count: number,
): Promise<Match<Row>[]> {
  const pattern = inAnyForm(exact);
  const best = await new Matches(index, pattern, { expected: 1 }).next();
  if (!best) return [];
  const least = roundScore(best.score * WEIGHT.near);
  const ordered = end === 'oldest' ? oldestFirst(index) : index;
  const matches = await allThatReach(ordered, pattern, least, {
    expected: Math.min(count, FIRST_BATCH),
  });
  const found: Match<Row>[] = [];
  for (let match; found.length < count && (match = await matches.next(least));) {
    const score = scorePrompt(pattern, textOf(match));
    found.push({ ...(end === 'oldest' ? mirrored(match) : match), score });
  }
  return found;
}
