import type { Filter, NameField, NumberField } from '../matching/filters.js';
import { hasWords, inAnyForm, patternOf, type Pattern } from '../matching/pattern.js';
import type { Criteria, Reading } from '../search/readings/readings.js';
import { nearMisses, scorePrompt } from '../matching/score.js';
import { isInTime, type Index, type IndexReader } from '../search/index-reader.js';
import { matchesFrom, MAX_ALTERNATIVES } from '../search/index/best-match.js';
import { flagHolders } from '../search/index/matches.js';
import { textOf } from '../search/index/prompt-index.js';
import type { Run } from '../search/run-query.js';
import type { Outline } from '../search/storage/rows.repository.js';
import type { Session } from '../sessions/entities/session.entity.js';
import type { Ranked } from './rank.js';
import { noRelative } from './resolution-errors.js';
import type { Tree } from './tree.js';

type History = NonNullable<Reading['history']>;

/** The bitmaps can be wrong about a word, so this many events are checked against their rows. */
const MAX_EVENTS = 48;
/** A setting with more values than this changes all the time, so its change names no moment. */
const MAX_VALUES = 32;
const COMPARISON_OF = { raise: '>=', lower: '<=' } as const;

/** Step 3 of 3, for a reference by history: the iterations at its event, or so many steps from it. */
export async function rankByHistory(
  run: Run,
  history: History,
  { session, reader, tree }: { session: Session; reader: IndexReader; tree: Tree },
): Promise<Ranked[]> {
  const [{ reading, index }, { event, steps, anchor }] = [run, history];
  const pattern = inAnyForm(anchor.pattern);
  const events = await findEvents(history, reading, { session, reader, tree });
  const others = await flagHolders(index, reading.pattern, session.iterationCount);
  const moments = events
    .map((at) => ({
      at,
      result: tree.walk(at, steps),
      holder: event === 'left' ? tree.walk(at, -1) : at,
    }))
    .filter(({ result }) => result === undefined || others[result]);
  const checked = await inTimeFirst(moments, reading.filters, reader, session);

  const indices = checked.flatMap(({ at, result, holder }) => [at, result ?? at, holder ?? at]);
  const places = [...new Set(indices)].map((at) => ({ sessionKey: session.key, index: at }));
  const rows = new Map((await reader.all.rows(places)).map((row) => [row.index, row]));
  const scoreOf = (of: Pattern, row?: Outline): number => (row ? scorePrompt(of, textOf(row)) : 0);
  const real = checked.flatMap((moment) => {
    const [row, score] = [rows.get(moment.at), scoreOf(pattern, rows.get(moment.holder ?? -1))];
    return row && score > 0 && isInTime(row, reading.filters) ? { ...moment, score } : [];
  });
  const results = real.flatMap(({ at, result, holder, score }) => {
    const held = rows.get(holder ?? -1);
    const slips = held && nearMisses(pattern, textOf(held));
    const row = rows.get(result ?? -1);
    const fits =
      row && (!hasWords(reading.pattern) || scoreOf(inAnyForm(reading.pattern), row) > 0);
    return fits ? { ...row, score, slips, isRoot: tree.walk(at, -1) === undefined } : [];
  });
  // "Before I shaved the beard" cannot mean its arrival, if the first iteration had it.
  if (
    event === 'entered' &&
    !history.told &&
    real.every(({ at }) => tree.walk(at, -1) === undefined)
  ) {
    const left = await rankByHistory(run, { ...history, event: 'left' }, { session, reader, tree });
    if (left.length > 0 && steps < 0) return left;
  }
  if (real[0] && real.every(({ result }) => result === undefined))
    throw noRelative(session, real[0].at, steps);
  // What the first iteration had was never added, unless nothing else is. Nor was it changed.
  const changes =
    history.field || results.some(({ isRoot }) => !isRoot)
      ? results.filter(({ isRoot }) => !isRoot)
      : results;
  const distinct = [...new Map(changes.map((result) => [result.index, result])).values()];
  const { order } = reading;
  return order?.by === 'index'
    ? distinct.slice(order.skip, order.skip + 1)
    : distinct.slice(0, 1 + MAX_ALTERNATIVES);
}

/** The indices at which it happened: the first time that a thing entered, or the last that it left. */
async function findEvents(
  { event, field, direction, anchor }: History,
  { order }: Reading,
  { session, reader, tree }: { session: Session; reader: IndexReader; tree: Tree },
): Promise<number[]> {
  const holders = async ({ filters, pattern }: Criteria): Promise<Uint8Array> =>
    flagHolders(await reader.where(filters), pattern, session.iterationCount);
  if (event === 'last') {
    const index: Index = await reader.where(anchor.filters);
    const { from = 'newest', skip = 0 } = order?.by === 'index' ? order : {};
    return (await matchesFrom(index, anchor.pattern, from, skip + 1)).map((match) => match.index);
  }
  const anchors = field
    ? (await eachValueOf(field, direction, reader)).map((filter) => ({
        ...anchor,
        filters: [filter],
      }))
    : [anchor];
  const found = new Set<number>();
  for (const each of anchors) {
    for (const index of tree.changes(await holders(each), event)) found.add(index);
  }
  // A setting has not changed where it is first set.
  const events = [...found]
    .filter((index) => !field || tree.walk(index, -1) !== undefined)
    .sort((one, other) => one - other);
  const from = order?.by === 'index' ? order.from : event === 'left' || field ? 'newest' : 'oldest';
  return from === 'newest' ? events.reverse() : events;
}

/** A number has risen where it comes to be at least some value, and fallen where at most. */
async function eachValueOf(
  field: NameField | NumberField,
  direction: History['direction'],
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

/** The first events that are worth reading, of those in the hours that the filters name. */
async function inTimeFirst<Moment extends { at: number }>(
  moments: Moment[],
  filters: Filter[],
  reader: IndexReader,
  { iterationCount }: Session,
): Promise<Moment[]> {
  const periods = filters.filter(({ kind }) => kind === 'time');
  if (periods.length === 0) return moments.slice(0, MAX_EVENTS);
  const inTime = await flagHolders(
    await reader.where(periods),
    patternOf([], [], false),
    iterationCount,
  );
  return moments.filter(({ at }) => inTime[at]).slice(0, MAX_EVENTS);
}
