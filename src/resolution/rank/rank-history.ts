import type { Session } from '../../sessions/entities/session.entity.js';
import type { Tree } from '../../sessions/tree/tree.js';
import type { Entry } from '../corpus/corpus.js';
import { pictureBefore } from '../corpus/takes.js';
import { hasDirection } from '../parse/query.js';
import type { Attempt } from '../plan/attempts.js';
import { noNeighbour, noRelative } from '../resolution-errors.js';
import { EVERYTHING, hasWords, inAnyForm } from '../text/pattern.js';
import { nearMisses, scorePrompt } from '../text/score.js';
import { BEST_LOOSE_SCORE } from '../text/weights.js';
import { findEvents, type HistoryQuery } from './events.js';
import { distinct, inTurn, isRejected, type Ranked } from './rank.js';
import { type Scope, scoreOf } from './scope.js';

export interface History {
  session: Session;
  /** All of the session. */
  all: Scope;
  tree: Tree;
}

/** Many events lead nowhere, or to the same iteration, so more are taken than are wanted. */
const MAX_EVENTS = 40;
const MAX_SKIP = 100;
/** A step that keeps less of its parent than this share of what another keeps is a new subject. */
const SAME_SUBJECT = 0.75;
const BATCH_REACH = 8;

/** For a reference by history: the iterations at its event, or so many steps from it. */
export async function rankByHistory(
  attempt: Attempt,
  query: HistoryQuery,
  history: History,
): Promise<Ranked[]> {
  const rankAs = async (change: Partial<HistoryQuery>): Promise<Result[]> => {
    const other = { ...query, ...change };
    return rankAt(await findMoments(attempt, other, history), attempt, other, history);
  };
  const moments = await findMoments(attempt, query, history);
  const isUntold = query.event === 'entered' && !hasDirection(query) && query.steps <= 0;
  // A thing that was there from the start was removed or made different. After an unknown verb, any may have been.
  const wasThere = isUntold && moments.every(({ at }) => history.tree.parentOf(at) === undefined);
  const readings: Result[][] = [];
  if (wasThere) readings.push(await rankAs({ event: 'left' }), await rankAs({ event: 'altered' }));
  else if (isUntold && query.verb === 'unknown' && hasWords(query.anchor.pattern))
    readings.push(await rankAs({}), await rankAs({ event: 'left' }));
  const most = Math.max(0, ...readings.map(([best]) => best?.kept ?? 0));
  const likely = readings.filter(([best]) => best && best.kept >= SAME_SUBJECT * most).flat();
  if (likely.length > 0) return inTurn(likely, ...readings);
  return inTurn(await rankAt(moments, attempt, query, history));
}

/** With the share of its parent's words that the event's iteration kept. */
type Result = Ranked & { kept: number };

async function rankAt(
  moments: Moment[],
  { interpretation: { order, tentative } }: Attempt,
  query: HistoryQuery,
  history: History,
): Promise<Result[]> {
  const [{ event, steps }, { session, tree }] = [query, history];
  if (moments[0] && moments.every(({ result }) => result === undefined))
    throw (query.byAge ? noNeighbour : noRelative)(session, moments[0].at, steps);

  const pattern = inAnyForm(query.anchor.pattern);
  const entries = await entriesAt(
    history,
    moments.flatMap(({ at, result = at }) => [at, result, tree.parentOf(at) ?? at]),
  );
  const found = moments.flatMap(({ at, result = -1 }) => {
    const [step, parent] = [entries.get(at), entries.get(tree.parentOf(at) ?? -1)];
    if (!step) return [];
    const before = pictureBefore(step, parent);
    const isUndoing = result === parent?.index && !query.byAge && !query.hops[0]?.byParents;
    const entry = isUndoing ? before : entries.get(result);
    const held = event === 'left' ? before : step;
    const text =
      held && scoreOf(pattern, held) > 0 ? held.description.text : step.description.removed;
    const score = hasWords(pattern) ? scorePrompt(pattern, text) : BEST_LOOSE_SCORE;
    if (!entry || score === 0) return [];
    return {
      ...entry,
      score,
      inexact: nearMisses(pattern, text),
      isRoot: !parent,
      // Nothing changed in a root, and a new prompt after some edits may only leave a thing unsaid.
      isGuess: parent ? event === 'left' && !step.source && !!parent.source : hasDirection(query),
      isEdit: step.source !== undefined,
      kept: shareKept(step, parent),
    };
  });
  // A change of the whole subject does not count as adding or removing one thing.
  const isRevision = hasDirection(query) && !query.field && hasWords(pattern) && !order;
  // In "the nursery before the bunks", an unknown word can only name a subject that stayed.
  const isSameSubject = tentative === true || (event === 'left' && query.verb === 'unknown');
  const most = isSameSubject ? 1 : isRevision ? Math.max(...found.map(({ kept }) => kept)) : 0;
  const results = found.filter(({ kept }) => kept >= SAME_SUBJECT * most);
  // What an edit took away is more surely removed than what a later prompt leaves unsaid.
  if (event === 'left' && !order) results.sort((one, other) => +other.isEdit - +one.isEdit);
  if (query.field && query.hops[0]?.byParents)
    results.sort((one, other) => sweepFrom(other.index, moments) - sweepFrom(one.index, moments));
  // A root counts only if nothing else matches.
  const changes = results.filter(({ isRoot }) => !isRoot || results.every((own) => own.isRoot));
  const skip = order?.by === 'index' ? order.skip : undefined;
  const ranked = skip === undefined ? changes : distinct(changes).slice(skip, skip + 1);
  const [best] = ranked;
  const isExact =
    query.hops.some(({ byParents }) => byParents) || (steps === 0 && !hasWords(pattern));
  const take = best && isRejected(best) && !isExact ? await keptTake(best, history) : undefined;
  return best && take ? [{ ...best, ...take }, ...ranked] : ranked;
}

/** How many takes a sweep from this parent has: its children, and those that follow without a gap. */
function sweepFrom(parent: number, moments: Moment[]): number {
  const takes = new Set(moments.flatMap(({ at, result }) => (result === parent ? at : [])));
  for (const take of takes) if (moments.some(({ at }) => at === take + 1)) takes.add(take + 1);
  return takes.size;
}

async function entriesAt(
  { all, session }: History,
  indices: number[],
): Promise<Map<number, Entry>> {
  const keys = [...new Set(indices)].map((index) => ({ sessionKey: session.key, index }));
  return new Map((await all.corpus.entriesAt(keys)).map((entry) => [entry.index, entry]));
}

function shareKept(step: Entry, parent?: Entry): number {
  if (step.source) return 1;
  const own = new Set(step.description.own.tokens);
  const before = new Set(parent?.description.own.tokens);
  const shared = [...own].filter((token) => before.has(token)).length;
  return shared / Math.max(1, Math.min(own.size, before.size));
}

/** The nearest picture of a rejected one's batch that is not rejected. */
async function keptTake(rejected: Entry, history: History): Promise<Entry | undefined> {
  const near = Array.from({ length: BATCH_REACH }, (_, at) => [
    rejected.index + at + 1,
    rejected.index - at - 1,
  ]).flat();
  const entries = await entriesAt(history, near);
  return near
    .flatMap((index) => entries.get(index) ?? [])
    .find((entry) => entry.prompt === rejected.prompt && !isRejected(entry));
}

/** An event, and the iteration that is so many steps from it. */
interface Moment {
  at: number;
  result: number | undefined;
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
    const result = tree[query.byAge ? 'stepFrom' : 'walk'](at, query.steps, session.iterationCount);
    if (fitting && result !== undefined && !fitting.has(result)) continue;
    if (moments.push({ at, result }) === count) break;
  }
  return moments;
}

async function indicesIn(scope: Scope, pattern = EVERYTHING): Promise<Set<number>> {
  const indices = new Set<number>();
  for await (const { index } of scope.byAge(pattern, 'newest')) indices.add(index);
  return indices;
}
