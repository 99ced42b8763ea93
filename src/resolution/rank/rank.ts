import type { Entry } from '../corpus/corpus.js';
import type { Filter, Order } from '../parse/filters.js';
import type { Attempt } from '../plan/attempts.js';
import {
  hasWords,
  inAnyForm,
  patternOf,
  wordsOf,
  type Pattern,
  type QueryWord,
} from '../text/pattern.js';
import { PromptText } from '../text/prompt-text.js';
import { scorePrompt, type NearMiss } from '../text/score.js';
import { BEST_LOOSE_SCORE, roundScore, WEAK_SCORE, WEIGHT } from '../text/weights.js';
import { type Match, type Scope, scoreOf, take } from './scope.js';

export type Ranked = Match & {
  /** The inexact matches, where the words were found in another iteration. */
  inexact?: NearMiss[];
  /** Set where an event is taken for the first iteration, in which nothing changed. */
  isRoot?: boolean;
  /** Set where its event may be no change at all. */
  isGuess?: boolean;
};

export const MAX_ALTERNATIVES = 5;
const WANTED = 1 + MAX_ALTERNATIVES;
const MAX_COUNT = 1000;
/** A session may hold one prompt thousands of times. Another is looked for only so far back. */
const MAX_TIES = 1000;

/** The iteration that an attempt means, then those that fit as well. */
export async function rank(attempt: Attempt): Promise<Ranked[]> {
  const all = await rankAll(attempt);
  if (!all[0] || !isRejected(all[0])) return all;
  const kept = await rankAll({ ...attempt, scope: attempt.scope.without(isRejected) });
  const { order, hasCondition } = attempt.interpretation;
  // "The last fox" may or may not count the rejected ones.
  if (order?.by === 'index' && !hasCondition) return inTurn(all, kept);
  // "A lighthouse" fits "the lighthouse" as well as a prompt with that very article does.
  return kept[0] && kept[0].score >= roundScore(all[0].score * WEIGHT.filler)
    ? inTurn(kept, all.filter(isRejected))
    : all;
}

export const distinct = <Own extends Entry>(entries: Own[]): Own[] =>
  entries.filter((own, at) => at === entries.findIndex(({ index }) => index === own.index));

/** As many as are shown, from one list after another. */
export const inTurn = (...lists: Ranked[][]): Ranked[] => distinct(lists.flat()).slice(0, WANTED);

export const isRejected = ({ rating }: Entry): boolean => rating < 0;

async function rankAll({ interpretation, scope }: Attempt): Promise<Ranked[]> {
  const { pattern, order, filters, instruction } = interpretation;
  if (instruction) return findEditsMentioning(scope, pattern, instruction);
  if (order?.by === 'index')
    return likeliestFirst(scope, filters, (among) => nthMatches(among, pattern, order));
  if (!hasWords(pattern))
    return likeliestFirst(scope, filters, (among) => take(among.bestFirst(pattern), WANTED));
  const ties = await likeliestFirst(scope, filters, async (among) =>
    inheritedLast(pattern, await bestMatches(among, pattern)),
  );
  const isLoose = ties[0] !== undefined && ties[0].score <= BEST_LOOSE_SCORE;
  return isLoose && filters.length === 0 && (await fitsEverything(scope, pattern)) ? [] : ties;
}

/**
 * The newest of the best matches, then up to five that tie with it: other prompts before copies.
 * An edit whose source ties with it has only inherited the match, and is left out.
 */
export async function bestMatches(scope: Scope, pattern: Pattern): Promise<Match[]> {
  const [others, copies]: [Match[], Match[]] = [[], []];
  for await (const match of scope.ties(pattern)) {
    const { source, score } = match;
    if (source && scope.includes(source) && scoreOf(pattern, source) === score) continue;
    (others.some((other) => hasSameText(other, match)) ? copies : others).push(match);
    if (others.length === WANTED || copies.length === MAX_TIES) break;
  }
  return [...others, ...copies].slice(0, WANTED);
}

function hasSameText(one: Entry, other: Entry): boolean {
  const textOf = ({ description }: Entry): string => description.text.tokens.join(' ');
  return (
    one.description === other.description ||
    (one.prompt === other.prompt && textOf(one) === textOf(other))
  );
}

/** The first matches from one end, of those nearly as good as the best: a plural counts too. */
export async function matchesFrom(
  scope: Scope,
  pattern: Pattern,
  end: 'oldest' | 'newest',
  count: number,
): Promise<Match[]> {
  const [best] = await take(scope.bestFirst(inAnyForm(pattern)), 1);
  const least = roundScore((best?.score ?? 0) * WEIGHT.near);
  const found: Match[] = [];
  for await (const match of best ? scope.byAge(pattern, end) : []) {
    if (match.score >= least && found.push(match) === count) break;
  }
  return found;
}

async function findEditsMentioning(
  scope: Scope,
  pattern: Pattern,
  groups: QueryWord[][],
): Promise<Ranked[]> {
  const subjects = groups.map((words) => patternOf(words, [], false));
  const mentionsSubject = ({ source, prompt }: Entry): boolean =>
    source !== undefined &&
    subjects.some((subject) => scorePrompt(subject, PromptText.of(prompt)) > WEAK_SCORE);
  const edits = scope.without((entry) => !mentionsSubject(entry));
  const matches = await take(edits.bestFirst(pattern), MAX_TIES);
  return matches.sort((one, other) => other.index - one.index).slice(0, WANTED);
}

async function nthMatches(
  scope: Scope,
  pattern: Pattern,
  { from, skip, open, inBatches }: Extract<Order, { by: 'index' }>,
): Promise<Ranked[]> {
  if (skip > MAX_COUNT) return [];
  if (inBatches) {
    const all = await matchesFrom(scope, pattern, from, MAX_COUNT);
    const batches = all.filter(({ prompt }, at) => prompt !== all[at - 1]?.prompt);
    return batches.slice(skip, skip + 1);
  }
  // "But earlier" is any but the newest, or the newest if there is no other.
  const matches = await matchesFrom(scope, pattern, from, skip + (open ? WANTED : 1));
  return matches.slice(open && matches.length === 1 ? 0 : skip);
}

/** Within "last week", what is about a week old comes before the day before yesterday. */
async function likeliestFirst(
  scope: Scope,
  filters: Filter[],
  find: (among: Scope) => Promise<Ranked[]>,
): Promise<Ranked[]> {
  const all = await find(scope);
  const likely = filters.flatMap((filter): Filter[] =>
    filter.kind === 'time' && filter.likely ? [{ kind: 'time', ...filter.likely }] : [],
  );
  if (all.length === 0 || likely.length === 0) return all;
  return inTurn(await likeliestFirst(await scope.where(likely), likely, find), all);
}

/** An edit may have replaced a thing in ways that words do not show, so the oldest heir is the safest. */
function inheritedLast(pattern: Pattern, ties: Ranked[]): Ranked[] {
  if (ties.every(({ source }) => !source)) return ties;
  const own = ties.filter(
    ({ prompt }) =>
      pattern.unwanted.length === 0 && scorePrompt(pattern, PromptText.of(prompt)) > 0,
  );
  const inherited = ties.filter((tie) => !own.includes(tie));
  return [...own, ...inherited.sort((one, other) => one.index - other.index)];
}

/** Where no prompt has fog, "the one without fog" fits them all and so names none. */
async function fitsEverything(scope: Scope, pattern: Pattern): Promise<boolean> {
  if (pattern.unwanted.length === 0 || wordsOf(pattern).length > 0) return false;
  const wordSets = pattern.unwanted.map((words) => ({ words, weight: 1 }));
  return !(await scope.has({ passages: [], wordSets, unwanted: [] }));
}
