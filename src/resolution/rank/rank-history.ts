import type { Session } from '../../sessions/entities/session.entity.js';
import type { Tree } from '../../sessions/tree/tree.js';
import { compareNumbers, valuesIn } from '../corpus/settings.js';
import type { Attempt } from '../plan/attempts.js';
import type { Interpretation } from '../plan/interpret.js';
import { noRelative } from '../resolution-errors.js';
import { hasWords, inAnyForm, patternOf, type Pattern } from '../text/pattern.js';
import { nearMisses } from '../text/score.js';
import { fold } from '../text/tokens.js';
import { matchesFrom, MAX_ALTERNATIVES, type Ranked } from './rank.js';
import { type Scope, scoreOf } from './scope.js';

type HistoryQuery = NonNullable<Interpretation['history']>;

interface History {
  session: Session;
  /** All of the session. */
  all: Scope;
  tree: Tree;
}

/** Some events lead nowhere or to the same iteration, so a few more are taken than are wanted. */
const MAX_EVENTS = MAX_ALTERNATIVES + 4;
const MAX_SKIP = 100;
/** A setting with more values than this changes all the time, so its change names no moment. */
const MAX_VALUES = 32;

/** For a reference by history: the iterations at its event, or so many steps from it. */
export async function rankByHistory(
  attempt: Attempt,
  query: HistoryQuery,
  history: History,
): Promise<Ranked[]> {
  const [{ event, steps }, { session, tree }] = [query, history];
  const { order } = attempt.interpretation;
  const moments = await findMoments(attempt, query, history);
  const isRoot = (index: number): boolean => tree.parentOf(index) === undefined;
  // The verb is unknown and the thing was there from the start, so it must have been removed.
  if (
    event === 'entered' &&
    !query.hasDirection &&
    steps < 0 &&
    moments.every(({ at }) => isRoot(at))
  ) {
    const left = await rankByHistory(attempt, { ...query, event: 'left' }, history);
    if (left.length > 0) return left;
  }
  if (moments[0] && moments.every(({ result }) => result === undefined))
    throw noRelative(session, moments[0].at, steps);

  const pattern = inAnyForm(query.anchor.pattern);
  const indices = moments.flatMap(({ result, holder }) => [result ?? holder, holder]);
  const keys = [...new Set(indices)].map((index) => ({ sessionKey: session.key, index }));
  const entries = new Map(
    (await history.all.corpus.entriesAt(keys)).map((own) => [own.index, own]),
  );
  const results = moments.flatMap(({ at, result = -1, holder }) => {
    const [entry, held] = [entries.get(result), entries.get(holder)];
    if (!entry || !held) return [];
    const inexact = nearMisses(pattern, held.description.text);
    return { ...entry, score: scoreOf(pattern, held), inexact, isRoot: isRoot(at) };
  });
  // A root counts only if nothing else matches.
  const changes = results.some((own) => !own.isRoot)
    ? results.filter((own) => !own.isRoot)
    : results;
  const distinct = [...new Map(changes.map((result) => [result.index, result])).values()];
  return order?.by === 'index'
    ? distinct.slice(order.skip, order.skip + 1)
    : distinct.slice(0, 1 + MAX_ALTERNATIVES);
}

/** An event, the iteration that is so many steps from it, and the one that has its anchor. */
interface Moment {
  at: number;
  result: number | undefined;
  holder: number;
}

/** The first events that are at the time that was named, and that lead to what else was said. */
async function findMoments(
  { interpretation, scope }: Attempt,
  query: HistoryQuery,
  history: History,
): Promise<Moment[]> {
  const [{ pattern, filters, order }, { all, tree, session }] = [interpretation, history];
  const times = filters.filter(({ kind }) => kind === 'time');
  const inTime = times.length > 0 && (await indicesIn(await all.where(times)));
  const fitting =
    (hasWords(pattern) || scope.conditions.length > 0) && (await indicesIn(scope, pattern));
  const count = MAX_EVENTS + (order?.by === 'index' ? Math.min(order.skip, MAX_SKIP) : 0);
  const moments: Moment[] = [];
  for (const at of await findEvents(query, order, history)) {
    if (inTime && !inTime.has(at)) continue;
    const result = tree.walk(at, query.steps, session.iterationCount);
    if (fitting && result !== undefined && !fitting.has(result)) continue;
    const holder = query.event === 'left' ? (tree.parentOf(at) ?? at) : at;
    if (moments.push({ at, result, holder }) === count) break;
  }
  return moments;
}

async function indicesIn(
  scope: Scope,
  pattern: Pattern = patternOf([], [], false),
): Promise<Set<number>> {
  const indices = new Set<number>();
  for await (const { index } of scope.byAge(pattern, 'newest')) indices.add(index);
  return indices;
}

/** The indices at which it happened: the first time that a thing entered, or the last that it left. */
async function findEvents(
  query: HistoryQuery,
  order: Interpretation['order'],
  { all, tree, session }: History,
): Promise<number[]> {
  const { event, field, anchor } = query;
  const scope = await all.where(field ? [] : anchor.filters);
  const counted = order?.by === 'index' ? order : undefined;
  if (event === 'last') {
    const { from = 'newest', skip = 0 } = counted ?? {};
    return (await matchesFrom(scope, anchor.pattern, from, skip + 1)).map(({ index }) => index);
  }
  const held = await valuesByIndex(scope, query);
  const events = [...Array(session.iterationCount).keys()].filter((index) => {
    if (tree.isErased(index)) return false;
    const parent = tree.parentOf(index);
    // A setting has not changed where it is first set.
    if (field && parent === undefined) return false;
    const [now = [], before = []] = [held.get(index), held.get(parent ?? -1)];
    return event === 'left' ? gains(before, now, query) : gains(now, before, query);
  });
  const from = counted?.from ?? (event === 'left' || field ? 'newest' : 'oldest');
  return from === 'newest' ? events.reverse() : events;
}

/** For each iteration that has the anchor: its values of the setting, or else one for the anchor. */
async function valuesByIndex(
  scope: Scope,
  { anchor, field }: HistoryQuery,
): Promise<Map<number, string[]>> {
  const [held, distinct] = [new Map<number, string[]>(), new Set<string>()];
  for await (const { index, settings } of scope.byAge(anchor.pattern, 'newest')) {
    const values = field ? valuesIn(settings, field).map(fold) : ['anchor'];
    held.set(index, values);
    for (const value of values) distinct.add(value);
    if (distinct.size > MAX_VALUES) return new Map();
  }
  return held;
}

/** Whether the one has a value that the other lacks, or that is past all of the other's. */
function gains(one: string[], other: string[], { field, direction }: HistoryQuery): boolean {
  const sign = field && direction ? { raise: 1, lower: -1 }[direction] : 0;
  const reaches = (own: string, value: string): boolean =>
    own === value || sign * compareNumbers(own, value) > 0;
  return one.some((value) => !other.some((own) => reaches(own, value)));
}
