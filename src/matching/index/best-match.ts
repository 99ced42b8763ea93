import { oppositeOf, type Query } from '../query.js';
import { editsBetween } from '../spelling.js';
import { BEST_LOOSE_SCORE } from '../weights.js';
import { Matches } from './matches.js';
import type { IndexedPrompt, PromptIndex } from './prompt-index.js';
import type { Match } from './ranking.js';

const MOST_ALTERNATIVES = 5;
const MOST_SUGGESTIONS = 5;
const FIRST_BATCH = 12;

/** The newest of the best matches, then up to five that tie with it: other prompts before copies. */
export async function bestMatches<Row extends IndexedPrompt>(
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
    .filter(({ edits }) => Number.isFinite(edits))
    .sort((one, other) => one.edits - other.edits || one.word.localeCompare(other.word, 'en'));
  return [...new Set(nearest.map(({ word }) => word))].slice(0, MOST_SUGGESTIONS);
}
