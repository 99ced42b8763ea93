import { settingTerm } from '../corpus/settings.js';
import type { Query } from '../parse/query.js';
import { attemptsAt } from '../plan/attempts.js';
import type { Interpretation } from '../plan/interpret.js';
import { namesInUse } from '../plan/vocabulary.js';
import { type Match, type Rank, type Scope, scoreOf, take } from '../rank/scope.js';
import { partsOfName, standsForName } from '../text/names.js';
import { EVERYTHING } from '../text/pattern.js';
import { fold } from '../text/tokens.js';
import { BEST_LOOSE_SCORE } from '../text/weights.js';

export interface PageRequest {
  limit: number;
  after?: Rank;
}

export interface Found {
  /** One more than a page, if more follow. */
  ranks: Match[];
  /** Whether anything matches, on this page or another. */
  hasAny: boolean;
  /** The interpretation that found them, or else the likeliest. */
  interpretation: Interpretation;
}

/** The rank of an iteration that has the text only as a name, which is below every other. */
export const NAME_ONLY = 0;

export function findAll(among: Scope, { limit, after }: PageRequest): Promise<Match[]> {
  return take(among.bestFirst(EVERYTHING, after), limit + 1);
}

/** The matches in prompts, then those that have the text as a name. */
export async function findPage(query: Query, among: Scope, page: PageRequest): Promise<Found> {
  const found = await findInPrompts(query, among, page);
  const { ranks, interpretation } = found;
  // "castle_0012" may have been read as the word "castle" and a filter on the file's name.
  const isByWords = interpretation.filters.every(
    (filter) => 'field' in filter && filter.field === 'file',
  );
  const mayBeName = !query.quoted && !query.hasFillerWords && isByWords;
  const named = mayBeName && ranks.length <= page.limit && (await withName(query.text, among));
  if (!named) return found;
  if (page.after && page.after.score < NAME_ONLY) return { ...found, hasAny: true };
  const others = named.without((entry) => scoreOf(interpretation.pattern, entry) > 0);
  const after =
    page.after?.score === NAME_ONLY ? { ...page.after, score: BEST_LOOSE_SCORE } : undefined;
  const more = await findAll(others, { limit: page.limit - ranks.length, after });
  return {
    interpretation,
    hasAny: true,
    ranks: [...ranks, ...more.map((rank) => ({ ...rank, score: NAME_ONLY }))],
  };
}

/** The iterations with a name that a text stands for, if any has one. */
async function withName(text: string, among: Scope): Promise<Scope | undefined> {
  const parts = partsOfName(text);
  const names = await namesInUse(among, [fold(text), ...parts]);
  const terms = names
    .filter(({ field, value }) => field !== 'label' && standsForName(text, value))
    .map(({ field, value }) => settingTerm(field, value));
  if (terms.length > 0) return among.meeting({ kind: 'setting', terms: new Set(terms) });
  // A file is known by the words of its name, one by one.
  const inFiles = names.flatMap(({ field, value }) => (field === 'file' ? value : []));
  const isFile = parts.length > 1 && parts.every((part) => inFiles.includes(part));
  return isFile ? among.meeting({ kind: 'file', parts }) : undefined;
}

/** A page of the first interpretation that has matches. Those of the text as it stands come first. */
export async function findInPrompts(query: Query, among: Scope, page: PageRequest): Promise<Found> {
  let literal: Found | undefined;
  let likeliest: Interpretation | undefined;
  for await (const attempt of attemptsAt(query, among)) {
    const { filters, order, history, passedOver, tentative, instruction, isLoosened } =
      attempt.interpretation;
    const isPlain = filters.length === 0 && !order;
    if (history || instruction || tentative || isLoosened) continue;
    if (literal && (!isPlain || passedOver.length > 0)) break;
    const own = attempt.interpretation.pattern;
    const passages = [...new Set([...(isPlain ? query.passages : []), ...own.passages])];
    const pattern = { ...own, passages };
    const interpretation = { ...attempt.interpretation, pattern };
    if (!likeliest || (likeliest.pattern.wordSets.length === 0 && !attempt.literal))
      likeliest = interpretation;

    const ranks = await take(attempt.scope.bestFirst(pattern, page.after), page.limit + 1);
    const hasAny =
      ranks.length > 0 || literal || (page.after && (await attempt.scope.has(pattern)));
    if (!hasAny) continue;
    // Where the text as it stands does not fill the page, other forms of its words follow.
    if (ranks.length > page.limit || !attempt.literal || literal || query.fault)
      return { ranks, interpretation, hasAny: true };
    literal = { ranks, interpretation, hasAny: true };
  }
  const nothing = { pattern: EVERYTHING, filters: [], passedOver: [], isGuess: false };
  return literal ?? { ranks: [], interpretation: likeliest ?? nothing, hasAny: false };
}
