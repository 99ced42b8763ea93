import type { Filter, Order } from '../matching/filters.js';
import {
  hasWords,
  inAnyForm,
  patternOf,
  wordsOf,
  type Pattern,
  type QueryWord,
} from '../matching/pattern.js';
import { scorePrompt, type NearMiss } from '../matching/score.js';
import { BEST_LOOSE_SCORE, WEAK_SCORE } from '../matching/weights.js';
import { isInTime, type SearchScope } from '../search/index-reader.js';
import {
  bestMatches,
  matchesFrom,
  MAX_ALTERNATIVES,
  MAX_CHAIN_STEPS,
} from '../search/index/best-match.js';
import { hasMatch, MatchIterator } from '../search/index/matches.js';
import { filterRows, searchTextOf } from '../search/index/prompt-index.js';
import type { Match } from '../search/index/ranking.js';
import type { SearchAttempt } from '../search/run-query.js';
import type { SearchRow } from '../search/storage/rows.repository.js';

export type Ranked = Match<SearchRow> & {
  /** The inexact matches, where the words were found in another iteration. */
  inexact?: NearMiss[];
  /** Set where an event is taken for the first iteration, in which nothing changed. */
  isRoot?: boolean;
};

const MAX_COUNT = 1000;

/** Step 3 of 3: the iteration that a run means, then those that fit as well. */
export async function rank(
  { interpretation, index }: SearchAttempt,
  looseOnly: boolean,
): Promise<Ranked[]> {
  const { pattern, order, filters, instruction } = interpretation;
  if (instruction) return findEditsMentioning(index, pattern, instruction);
  if (order?.by === 'index') return nthMatches(index, pattern, order);
  if (!hasWords(pattern)) {
    const newest = (among: SearchScope): Promise<Ranked[]> =>
      new MatchIterator(among, pattern, { expected: 1 + MAX_ALTERNATIVES }).take(
        1 + MAX_ALTERNATIVES,
      );
    return likeliestFirst(index, filters, newest);
  }
  const ties = await likeliestFirst(index, filters, async (among) =>
    findCompletingSteps(among, pattern, await bestMatches(among, pattern, looseOnly)),
  );
  const isLoose = ties[0] !== undefined && ties[0].score <= BEST_LOOSE_SCORE;
  return isLoose && filters.length === 0 && (await fitsEverything(index, pattern)) ? [] : ties;
}

async function findEditsMentioning(
  index: SearchScope,
  pattern: Pattern,
  groups: QueryWord[][],
): Promise<Ranked[]> {
  const subjects = groups.map((words) => patternOf(words, [], false));
  const matches = await new MatchIterator(index, pattern, { expected: MAX_CHAIN_STEPS }).take(
    MAX_CHAIN_STEPS,
  );
  const mentionsSubject = (prompt: string): boolean =>
    subjects.some((subject) => scorePrompt(subject, prompt) > WEAK_SCORE);
  return matches
    .filter(({ sourceIndex, prompt }) => sourceIndex !== null && mentionsSubject(prompt))
    .sort((one, other) => other.index - one.index)
    .slice(0, 1 + MAX_ALTERNATIVES);
}

async function nthMatches(
  index: SearchScope,
  pattern: Pattern,
  { from, skip, open }: Extract<Order, { by: 'index' }>,
): Promise<Ranked[]> {
  if (skip > MAX_COUNT) return [];
  // "But earlier" is any but the newest, or the newest if there is no other.
  const matches = await matchesFrom(index, pattern, from, skip + 1 + (open ? MAX_ALTERNATIVES : 0));
  return matches.slice(open && matches.length === 1 ? 0 : skip);
}

/** Within "last week", what is about a week old comes before the day before yesterday. */
async function likeliestFirst(
  index: SearchScope,
  filters: Filter[],
  find: (among: SearchScope) => Promise<Ranked[]>,
): Promise<Ranked[]> {
  const all = await find(index);
  const likely = filters.flatMap((filter): Filter[] =>
    filter.kind === 'time' && filter.likely ? [{ kind: 'time', ...filter.likely }] : [],
  );
  if (!all[0] || isInTime(all[0], likely)) return all;
  const first = await find(filterRows(index, (row) => isInTime(row, likely)));
  const others = all.filter((match) => !first.some((own) => own.index === match.index));
  return [...first, ...others].slice(0, 1 + MAX_ALTERNATIVES);
}

/** Among edits, the steps that completed the description. Those whose own prompt has it come first. */
async function findCompletingSteps(
  index: SearchScope,
  pattern: Pattern,
  ties: Ranked[],
): Promise<Ranked[]> {
  if (ties.every(({ sourceIndex }) => sourceIndex === null)) return ties;
  const steps = new Map<number, Ranked>();
  for (const tie of ties) {
    const step = await earliestMatchingSource(index, pattern, tie);
    steps.set(step.index, step);
  }
  const isOwn = ({ prompt }: Ranked): boolean =>
    pattern.unwanted.length === 0 && scorePrompt(pattern, prompt) > 0;
  const own = [...steps.values()].filter(isOwn);
  // An instruction may have replaced something in ways that words do not show, so where a match is
  // inherited, the oldest is the safest.
  const inherited = [...steps.values()].filter((step) => !own.includes(step));
  return [...own, ...inherited.sort((one, other) => one.index - other.index)];
}

/** Scores each phrase alone, as their distance means nothing in a chain of instructions. */
async function earliestMatchingSource(
  index: SearchScope,
  pattern: Pattern,
  tie: Ranked,
): Promise<Ranked> {
  const phrases = phrasePatterns(pattern);
  const holdsAll = (text: string): boolean =>
    scorePrompt(pattern, text) > 0 &&
    phrases.every((thing) => scorePrompt(thing, text) >= scorePrompt(thing, searchTextOf(tie)));
  let step = tie;
  for (let count = 0; phrases.length > 1 && !index.filter && count < MAX_CHAIN_STEPS; count++) {
    const { sessionKey, sourceIndex } = step;
    const [source] =
      typeof sourceIndex === 'number' ? await index.rows([{ sessionKey, index: sourceIndex }]) : [];
    if (!source || !holdsAll(searchTextOf(source))) break;
    step = { ...source, score: scorePrompt(pattern, searchTextOf(source)) };
  }
  return step;
}

/** A pattern for each run of words that stand together: "red door" and "fog" in "a red door in fog". */
function phrasePatterns(pattern: Pattern): Pattern[] {
  const runs: QueryWord[][] = [];
  for (const word of wordsOf(pattern)) {
    if (word.gap.length > 0 || runs.length === 0) runs.push([]);
    runs.at(-1)?.push(word);
  }
  return runs.map((words) => inAnyForm(patternOf(words, [], false)));
}

/** Where no prompt has fog, "the one without fog" fits them all and so names none. */
async function fitsEverything(index: SearchScope, pattern: Pattern): Promise<boolean> {
  if (pattern.unwanted.length === 0 || wordsOf(pattern).length > 0) return false;
  const wordSets = pattern.unwanted.map((words) => ({ words, weight: 1 }));
  return !(await hasMatch(index, { ...inAnyForm(pattern), wordSets, unwanted: [] }));
}
