import { inAnyForm, type Pattern } from '../../matching/pattern.js';
import { scorePrompt } from '../../matching/score.js';
import { roundScore, WEIGHT } from '../../matching/weights.js';
import { rankingAtLeast, MatchIterator } from './matches.js';
import { mirror, oldestFirst } from './oldest-first.js';
import { searchTextOf, type IndexedPrompt, type PromptIndex } from './prompt-index.js';
import type { Match } from './ranking.js';

export const MAX_ALTERNATIVES = 5;
const WANTED = 1 + MAX_ALTERNATIVES;
/** With batches and reruns of a prompt, about this many iterations have six different ones. */
const FIRST_BATCH = 24;
const ENOUGH_COPIES = 16;
/** How many edits in a row are followed back, before the chain is entered from its other end. */
export const MAX_CHAIN_STEPS = 48;

/**
 * The newest of the best matches, then up to five that tie with it: other prompts before copies.
 * An edit whose source is among them has only inherited the match, and is left out.
 */
export async function bestMatches<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  pattern: Pattern,
  looseOnly = false,
): Promise<Match<Row>[]> {
  const options = { expected: FIRST_BATCH, enoughCopies: ENOUGH_COPIES, looseOnly };
  const matches = new MatchIterator(index, pattern, options);
  let ties: Match<Row>[] = [];
  for (let inherited = 0, match; (match = await matches.next(ties[0]?.score));) {
    const { index: at, score } = match;
    const others = ties.filter(({ sourceIndex }) => sourceIndex !== at);
    inherited += ties.length - others.length;
    ties = [...others, match];
    // Matches come newest first, so a source that has not come by now never will.
    const settled = ties.filter(({ sourceIndex }) => (sourceIndex ?? Infinity) > at);
    if (new Set(settled.map(searchTextOf)).size >= WANTED) break;
    if (inherited >= MAX_CHAIN_STEPS) {
      const oldest = await new MatchIterator(oldestFirst(index), pattern, { expected: 1 }).take(
        1,
        score,
      );
      const unseen = oldest
        .map(mirror)
        .filter((own) => !settled.some((tie) => tie.index === own.index));
      ties = [...settled, ...unseen];
      break;
    }
  }
  const isFirstOfText = (tie: Match<Row>): boolean =>
    ties.find((own) => searchTextOf(own) === searchTextOf(tie)) === tie;
  return [...ties.filter(isFirstOfText), ...ties.filter((tie) => !isFirstOfText(tie))].slice(
    0,
    WANTED,
  );
}

/** The first matches from one end, of those nearly as good as the best: a plural counts too. */
export async function matchesFrom<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  exact: Pattern,
  end: 'oldest' | 'newest',
  count: number,
): Promise<Match<Row>[]> {
  const pattern = inAnyForm(exact);
  const best = await new MatchIterator(index, pattern, { expected: 1 }).next();
  if (!best) return [];
  const least = roundScore(best.score * WEIGHT.near);
  const ordered = end === 'oldest' ? oldestFirst(index) : index;
  const matches = await rankingAtLeast(ordered, pattern, least, {
    expected: Math.min(count, FIRST_BATCH),
  });
  const found: Match<Row>[] = [];
  for (let match; found.length < count && (match = await matches.next(least));) {
    const score = scorePrompt(pattern, searchTextOf(match));
    found.push({ ...(end === 'oldest' ? mirror(match) : match), score });
  }
  return found;
}
