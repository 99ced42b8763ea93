// The moments that a reference by history counts from.
import type { Entry } from '../corpus/corpus.js';
import { compareNumbers, valuesIn } from '../corpus/settings.js';
import type { Order } from '../parse/filters.js';
import { is } from '../parse/word.js';
import { readWords } from '../parse/words.js';
import type { Interpretation } from '../plan/interpret.js';
import { wordsOf } from '../text/pattern.js';
import { PromptText } from '../text/prompt-text.js';
import { clausesOf, scorePrompt } from '../text/score.js';
import { fold } from '../text/tokens.js';
import { matchesFrom } from './rank.js';
import type { History } from './rank-history.js';
import { type Scope, scoreOf, take } from './scope.js';

export type HistoryQuery = NonNullable<Interpretation['history']>;

/** A setting with more values than this changes all the time, so its change names no moment. */
const MAX_VALUES = 32;
const MAX_HOLDERS = 1000;
const MAX_VERB_CHARACTERS = 40;

/** The indices at which it happened: the first time that a thing entered, or the last that it left. */
export async function findEvents(
  query: HistoryQuery,
  order: Order | undefined,
  history: History,
): Promise<number[]> {
  const [{ event, field, anchor }, { all, tree, session }] = [query, history];
  const scope = await all.where(field ? [] : anchor.filters);
  const counted = order?.by === 'index' ? order : undefined;
  if (event === 'last' && counted) {
    const matches = await matchesFrom(scope, anchor.pattern, counted.from, counted.skip + 1);
    return matches.map(({ index }) => index);
  }
  if (event === 'last') return endsOfRuns(scope, query, history);

  const held = await valuesByIndex(scope, query);
  const first = [...held.keys()].at(-1) ?? 0;
  const removals = event === 'left' ? await findRemovals(scope, query) : [];
  const changers = event === 'altered' ? await findChangers(scope, query) : new Set<number>();
  const events = [...Array(session.iterationCount).keys()].filter((index) => {
    if (tree.isErased(index)) return false;
    const parent = tree.parentOf(index);
    const previous = tree.stepFrom(index, -1, session.iterationCount) ?? -1;
    if (event === 'returned') return index > first && held.has(index) && !held.has(previous);
    // A setting has not changed where it is first set, nor a thing where it enters.
    const isChange = event === 'altered' || event === 'revised';
    const isNew = !held.has(parent ?? -1) && !changers.has(index);
    if ((field && parent === undefined) || (isChange && isNew)) return false;
    const [now = [], before = []] = [held.get(index), held.get(parent ?? -1)];
    return event === 'left'
      ? gains(before, now, query) || removals.includes(index)
      : gains(now, before, query);
  });
  const from =
    counted?.from ?? (event === 'left' || event === 'returned' || field ? 'newest' : 'oldest');
  return from === 'newest' ? events.reverse() : events;
}

/** "After the bus" counts from the last of a run of pictures with it, not from those that inherit it. */
async function endsOfRuns(
  scope: Scope,
  { anchor }: HistoryQuery,
  { tree, session }: History,
): Promise<number[]> {
  const matches = await matchesFrom(scope, anchor.pattern, 'newest', MAX_HOLDERS);
  const own = matches.filter(
    ({ source, prompt }) =>
      !source ||
      source.prompt === prompt ||
      !scope.includes(source) ||
      scoreOf(anchor.pattern, source) === 0,
  );
  const holders = own.length > 0 ? own : matches;
  const indices = new Set(holders.map(({ index }) => index));
  const next = (index: number): number | undefined =>
    tree.stepFrom(index, 1, session.iterationCount);
  const ends = [...indices].filter((index) => !indices.has(next(index) ?? index));
  // A thing that stayed to the end is counted from the batch that brought it.
  const first = holders.find(({ prompt }) => prompt === holders.at(-1)?.prompt);
  return ends.length > 0 || !first ? ends : [first.index];
}

/** An edit may take away what no prompt asked for: "remove the passers-by". */
async function findRemovals(scope: Scope, { anchor }: HistoryQuery): Promise<number[]> {
  const passages = wordsOf(anchor.pattern)
    .slice(-1)
    .map(({ tokens }) => ({ tokens, weight: 1, partial: false, affirmed: false }));
  const mentions = await take(
    scope.bestFirst({ passages, wordSets: [], unwanted: [] }),
    MAX_HOLDERS,
  );
  return mentions
    .filter(({ description }) => scorePrompt(anchor.pattern, description.removed) > 0)
    .map(({ index }) => index);
}

/** An edit may also change what no prompt asked for: "change the curtains to velvet". */
async function findChangers(scope: Scope, { anchor }: HistoryQuery): Promise<Set<number>> {
  const edits = scope.without(({ source }) => !source || scoreOf(anchor.pattern, source) > 0);
  const first = await take(edits.byAge(anchor.pattern, 'oldest'), MAX_VALUES);
  const changes = ({ prompt }: Entry): boolean =>
    is(readWords(prompt.slice(0, MAX_VERB_CHARACTERS)).words[0], 'change');
  return new Set(first.filter(changes).map(({ index }) => index));
}

/** For each iteration that has the anchor: what of it can change, or else one value for the anchor. */
async function valuesByIndex(
  scope: Scope,
  { anchor, event, field }: HistoryQuery,
): Promise<Map<number, string[]>> {
  const valuesOf = ({ settings, prompt, description }: Entry): string[] => {
    if (field) return valuesIn(settings, field).map(fold);
    if (event === 'revised') return [prompt];
    if (event !== 'altered') return ['anchor'];
    // An edit changes only what its own instruction speaks of.
    return clausesOf(description.own.tokens.join(' ')).filter(
      (clause) => scorePrompt(anchor.pattern, PromptText.of(clause)) > 0,
    );
  };
  const [held, distinct] = [new Map<number, string[]>(), new Set<string>()];
  for await (const match of scope.byAge(anchor.pattern, 'newest')) {
    const values = valuesOf(match);
    held.set(match.index, values);
    for (const value of values) distinct.add(value);
    if (distinct.size > MAX_VALUES) return new Map();
  }
  return held;
}

/** Whether the one has a value that the other lacks, or that is past all of the other's. */
function gains(one: string[], other: string[], { field, direction }: HistoryQuery): boolean {
  if (direction && field && other.length === 0) return false;
  const sign = field && direction ? { raise: 1, lower: -1 }[direction] : 0;
  const reaches = (own: string, value: string): boolean =>
    own === value || sign * compareNumbers(own, value) > 0;
  return one.some((value) => !other.some((own) => reaches(own, value)));
}
