import type { Filter, NameField, NumberField } from '../matching/filters.js';
import { hasWords, inAnyForm, patternOf, type Pattern } from '../matching/pattern.js';
import type { Criteria, Interpretation } from '../search/interpret/interpret.js';
import { nearMisses, scorePrompt } from '../matching/score.js';
import { isInTime, type SearchScope, type IndexReader } from '../search/index-reader.js';
import { matchesFrom, MAX_ALTERNATIVES } from '../search/index/best-match.js';
import { flagMatches } from '../search/index/matches.js';
import { searchTextOf } from '../search/index/prompt-index.js';
import type { SearchAttempt } from '../search/run-query.js';
import type { SearchRow } from '../search/storage/rows.repository.js';
import type { Session } from '../sessions/entities/session.entity.js';
import type { Ranked } from './rank.js';
import { noRelative } from './resolution-errors.js';
import type { Tree } from './tree.js';

type HistoryQuery = NonNullable<Interpretation['history']>;

/** Events are checked against their rows, so a few more are read than are wanted. */
const MAX_EVENTS = MAX_ALTERNATIVES + 4;
const MAX_SKIP = 100;
/** A setting with more values than this changes all the time, so its change names no moment. */
const MAX_VALUES = 32;
const COMPARISON_OF = { raise: '>=', lower: '<=' } as const;

/** Step 3 of 3, for a reference by history: the iterations at its event, or so many steps from it. */
export async function rankByHistory(
  run: SearchAttempt,
  history: HistoryQuery,
  { session, reader, tree }: { session: Session; reader: IndexReader; tree: Tree },
): Promise<Ranked[]> {
  const [{ interpretation, index }, { event, steps, anchor }] = [run, history];
  const pattern = inAnyForm(anchor.pattern);
  const events = await findEvents(history, interpretation, { session, reader, tree });
  const others =
    hasWords(interpretation.pattern) || index.filter
      ? await flagMatches(index, interpretation.pattern, session.iterationCount)
      : undefined;
  const inTime = await flagInTime(interpretation.filters, reader, session);
  const { order } = interpretation;
  const skip = order?.by === 'index' ? Math.min(order.skip, MAX_SKIP) : 0;
  const checked = [];
  for (const at of events) {
    if (inTime?.[at] === 0) continue;
    const result = tree.walk(at, steps);
    if (result !== undefined && others?.[result] === 0) continue;
    checked.push({ at, result, holder: event === 'left' ? tree.walk(at, -1) : at });
    if (checked.length === MAX_EVENTS + skip) break;
  }

  const indices = checked.flatMap(({ at, result, holder }) => [at, result ?? at, holder ?? at]);
  const keys = [...new Set(indices)].map((at) => ({ sessionKey: session.key, index: at }));
  const rows = new Map((await reader.all.rows(keys)).map((row) => [row.index, row]));
  const scoreOf = (of: Pattern, row?: SearchRow): number =>
    row ? scorePrompt(of, searchTextOf(row)) : 0;
  const confirmed = checked.flatMap((moment) => {
    const [row, score] = [rows.get(moment.at), scoreOf(pattern, rows.get(moment.holder ?? -1))];
    return row && score > 0 && isInTime(row, interpretation.filters) ? { ...moment, score } : [];
  });
  const results = confirmed.flatMap(({ at, result, holder, score }) => {
    const held = rows.get(holder ?? -1);
    const inexact = held && nearMisses(pattern, searchTextOf(held));
    const row = rows.get(result ?? -1);
    const fits =
      row &&
      (!hasWords(interpretation.pattern) || scoreOf(inAnyForm(interpretation.pattern), row) > 0);
    return fits ? { ...row, score, inexact, isRoot: tree.walk(at, -1) === undefined } : [];
  });
  // "Before I shaved the beard" cannot mean its arrival, if the first iteration had it.
  if (
    event === 'entered' &&
    !history.hasDirection &&
    confirmed.every(({ at }) => tree.walk(at, -1) === undefined)
  ) {
    const left = await rankByHistory(run, { ...history, event: 'left' }, { session, reader, tree });
    if (left.length > 0 && steps < 0) return left;
  }
  if (confirmed[0] && confirmed.every(({ result }) => result === undefined))
    throw noRelative(session, confirmed[0].at, steps);
  // A root counts only if nothing else matches, and never for a changed setting.
  const changes =
    history.field || results.some(({ isRoot }) => !isRoot)
      ? results.filter(({ isRoot }) => !isRoot)
      : results;
  const distinct = [...new Map(changes.map((result) => [result.index, result])).values()];
  return order?.by === 'index'
    ? distinct.slice(order.skip, order.skip + 1)
    : distinct.slice(0, 1 + MAX_ALTERNATIVES);
}

/** The indices at which it happened: the first time that a thing entered, or the last that it left. */
async function findEvents(
  { event, field, direction, anchor }: HistoryQuery,
  { order }: Interpretation,
  { session, reader, tree }: { session: Session; reader: IndexReader; tree: Tree },
): Promise<number[]> {
  const flagMatching = async ({ filters, pattern }: Criteria): Promise<Uint8Array> =>
    flagMatches(await reader.where(filters), pattern, session.iterationCount);
  if (event === 'last') {
    const index: SearchScope = await reader.where(anchor.filters);
    const { from = 'newest', skip = 0 } = order?.by === 'index' ? order : {};
    return (await matchesFrom(index, anchor.pattern, from, skip + 1)).map((match) => match.index);
  }
  const anchors = field
    ? (await eachValueOf(field, direction, reader)).map((filter) => ({
        ...anchor,
        filters: [filter],
      }))
    : [anchor];
  const found: number[][] = [];
  for (const each of anchors) found.push(tree.changes(await flagMatching(each), event));
  // A setting has not changed where it is first set.
  const events = field
    ? [...new Set(found.flat())]
        .filter((index) => tree.walk(index, -1) !== undefined)
        .sort((one, other) => one - other)
    : (found[0] ?? []);
  const from = order?.by === 'index' ? order.from : event === 'left' || field ? 'newest' : 'oldest';
  return from === 'newest' ? events.reverse() : events;
}

/** A number has risen where it comes to be at least some value, and fallen where at most. */
async function eachValueOf(
  field: NameField | NumberField,
  direction: HistoryQuery['direction'],
  reader: IndexReader,
): Promise<Filter[]> {
  const filters: Filter[] =
    field === 'model' || field === 'sampler' || field === 'lora'
      ? (await reader.valuesOf(field, MAX_VALUES + 1)).map((value) => ({
          kind: 'name',
          field,
          value,
          whole: true,
        }))
      : field === 'seed' || field === 'steps' || field === 'cfg'
        ? (await reader.numbersOf(field, MAX_VALUES + 1)).map((value) => ({
            kind: 'number',
            field,
            comparison: direction ? COMPARISON_OF[direction] : '=',
            value,
          }))
        : [];
  return filters.length > MAX_VALUES ? [] : filters;
}

/** Flags the iterations in the hours that the filters name, if they name any. */
async function flagInTime(
  filters: Filter[],
  reader: IndexReader,
  { iterationCount }: Session,
): Promise<Uint8Array | undefined> {
  const periods = filters.filter(({ kind }) => kind === 'time');
  if (periods.length === 0) return undefined;
  return flagMatches(await reader.where(periods), patternOf([], [], false), iterationCount);
}
