import { patternOf, type Pattern } from '../matching/pattern.js';
import type { Query } from '../matching/query.js';
import type { Interpretation } from './interpret/interpret.js';
import { scorePrompt } from '../matching/score.js';
import { BEST_LOOSE_SCORE } from '../matching/weights.js';
import type { SearchScope, IndexReader } from './index-reader.js';
import type { Rank } from './index/candidates.js';
import { hasMatch, MatchIterator } from './index/matches.js';
import { filterRows, searchTextOf } from './index/prompt-index.js';
import { hasOnlyPassagesOf, runQuery } from './run-query.js';

export interface PageRequest {
  limit: number;
  after?: Rank;
}

export interface Found {
  /** One more than a page, if more follow. */
  ranks: Rank[];
  /** The interpretation that found them, or else the likeliest. */
  interpretation: Interpretation;
}

/** The rank of an iteration that has the text only as a name, which is below every other. */
export const NAME_ONLY = 0;

const EVERYTHING = patternOf([], [], false);

export function findAll(among: SearchScope, page: PageRequest): Promise<Rank[]> {
  return pageOf(among, EVERYTHING, page);
}

/** Step 3 of 3, for a search: the matches in prompts, then those that have the text as a name. */
export async function findPage(
  query: Query,
  reader: IndexReader,
  among: SearchScope,
  page: PageRequest,
): Promise<Found> {
  const found = await findInPrompts(query, reader, among, page);
  const { ranks, interpretation } = found;
  // "castle_0012" may have been read as a prompt's castle in a file with 0012.
  const isByWords = interpretation.filters.every(
    (filter) => 'field' in filter && filter.field === 'file',
  );
  const mayBeName = !query.quoted && !query.hasFillerWords && isByWords;
  const named =
    mayBeName && ranks.length <= page.limit ? await reader.named(query.text, among) : undefined;
  if (!named) return found;
  const others = filterRows(
    named,
    (row) => scorePrompt(interpretation.pattern, searchTextOf(row)) === 0,
  );
  const after =
    page.after?.score === NAME_ONLY ? { ...page.after, score: BEST_LOOSE_SCORE } : undefined;
  const more = await findAll(others, { limit: page.limit - ranks.length, after });
  return {
    interpretation,
    ranks: [...ranks, ...more.map((rank) => ({ ...rank, score: NAME_ONLY }))],
  };
}

/** A page of the first interpretation that has matches. Those of the text as it stands come first. */
async function findInPrompts(
  query: Query,
  reader: IndexReader,
  among: SearchScope,
  page: PageRequest,
): Promise<Found> {
  let literal: Found | undefined;
  let hasTriedWhole = false;
  let likeliest: Interpretation | undefined;
  for await (const run of runQuery(query, reader, among)) {
    const { filters, order, history, passedOver, tentative, instruction } = run.interpretation;
    const isPlain = filters.length === 0 && !order;
    if (history ?? instruction ?? tentative) continue;
    if (literal && (!isPlain || passedOver.length > 0)) break;
    const passages = [
      ...new Set([...(isPlain ? query.passages : []), ...run.interpretation.pattern.passages]),
    ];
    const interpretation = {
      ...run.interpretation,
      pattern: { ...run.interpretation.pattern, passages },
    };
    if (!likeliest || (likeliest.pattern.wordSets.length === 0 && !run.literal))
      likeliest = interpretation;

    // The whole passages were tried first, and what they found is in hand.
    const looseOnly = isPlain && hasTriedWhole && hasOnlyPassagesOf(interpretation.pattern, query);
    const inHand = looseOnly ? (literal?.ranks ?? []) : [];
    const rest = { ...page, limit: page.limit - inHand.length };
    const ranks = [
      ...inHand,
      ...(await pageOf(run.index, interpretation.pattern, rest, looseOnly)),
    ];
    hasTriedWhole = true;
    const hasAny =
      ranks.length > 0 ||
      literal ||
      (page.after && (await hasMatch(run.index, interpretation.pattern)));
    if (!hasAny) continue;
    // Where the text as it stands does not fill the page, other forms of its words follow.
    if (ranks.length > page.limit || !run.literal || literal || query.fault)
      return { ranks, interpretation };
    literal = { ranks, interpretation };
  }
  const nothing = { pattern: EVERYTHING, filters: [], passedOver: [], isGuess: false };
  return literal ?? { ranks: [], interpretation: likeliest ?? nothing };
}

function pageOf(
  index: SearchScope,
  pattern: Pattern,
  { limit, after }: PageRequest,
  looseOnly = false,
): Promise<Rank[]> {
  return new MatchIterator(index, pattern, { expected: limit + 1, after, looseOnly }).take(
    limit + 1,
  );
}
