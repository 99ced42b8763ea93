import { groupBy } from '../../platform/collections/group-by.js';
import { TimeSlice } from '../../platform/concurrency/time-slice.js';
import type { Entry } from '../corpus/corpus.js';
import { is, type Word } from '../parse/word.js';
import { holds, Scope, take } from '../rank/scope.js';
import { patternOf } from '../text/pattern.js';
import { PromptText } from '../text/prompt-text.js';
import { formsOf } from '../text/word-forms.js';
import type { Sought } from './sought.js';
import { closeness, type Vectors } from './vectors.service.js';
import { kindsOf } from './wordnet.js';

/** A picture whose description, or note, is near what is sought. */
export interface Near {
  entry: Entry;
  isNote: boolean;
  score: number;
  /** Its words that are closest to what is sought, the closest first. */
  standIns: { word: string; closeness: number }[];
  /** The known words that it does not have. */
  lacking: Word[];
}

/** What to look among. */
export interface Field {
  scope: Scope;
  noted: Entry[];
  /** How many words may be embedded now, if the background has not come to them yet. */
  allowance: number;
  /** Whether a picture is also found by what its edit took away. */
  withRemoved: boolean;
}

/** By word: how close it is to what is sought. */
type Table = Map<string, number>;

/**
 * What a picture's closest words count for. One is often close by chance, but a picture that is
 * meant has several that point the same way.
 */
const SHARES = [0.35, 0.25, 0.2, 0.1, 0.1];
/** Pictures are read for so many of the closest words at a time, so that a common one hides no other. */
const TIERS = [0, 2, 8, 32];
const ENTRIES_PER_TIER = 100;
const UNRELATED = 0.1;
/** A session has few words for any one thing, so the next closest is there by chance. */
const RELATED_WORDS = 10;
/** The model puts a goat as close to a lamb as a parrot to a macaw. WordNet tells a kind from a neighbour. */
const KIND_BONUS = 0.3;
/** A word this close is a synonym, and gets that bonus too. */
const SYNONYM = 0.65;
/** A word this close, with its bonus, is what is meant however common it is. */
const SURE = 0.8;
const COST_OF_LACKING = 0.03;
/** How common a word is, is counted in so many of the newest pictures. */
const SAMPLE = 100;
const WORDS_PER_NOTE = 20;
const MAX_NEAREST = 12;
/** To the model these are all much alike, so none of them stands for another. */
const BASIC_COLOURS = 'red orange yellow green blue purple pink brown black white grey gray'.split(
  ' ',
);

/**
 * The pictures nearest to what is sought, one for each set of closest words, the nearest first.
 * `chance` is how close a word comes that has nothing to do with it.
 */
export async function findNearest(
  sought: Sought,
  { scope, noted, allowance, withRemoved }: Field,
  vectors: Vectors,
): Promise<{ nearest: Near[]; chance: number }> {
  const { unknown, known, terms } = sought;
  const notes = noted.map((entry) => ({
    entry,
    words: affirmed(PromptText.of(entry.note ?? '')).slice(0, WORDS_PER_NOTE),
  }));
  const vocabulary = [...(await scope.corpus.vocabulary()), ...notes.flatMap(({ words }) => words)];
  const table = await tableOf(sought, vocabulary, vectors, allowance);
  const closest = closestIn(table);
  const chance = closest[RELATED_WORDS]?.[1] ?? UNRELATED;
  for (const [word, value] of closest) if (value >= SYNONYM) table.set(word, value + KIND_BONUS);
  for (const term of terms) {
    for (const kind of kindsOf(term, (word) => table.has(word)))
      table.set(kind, (table.get(kind) ?? 0) + KIND_BONUS / terms.length);
  }

  const wordsOf = ({ description: { text, removed } }: Entry): string[] =>
    withRemoved ? [...new Set([...affirmed(text), ...removed.tokens])] : affirmed(text);
  const newest = await new Scope(scope.corpus).having({ all: [] }, SAMPLE);
  discountCommon(table, onePerDescription(newest).map(wordsOf));

  const entries = await entriesWith(table, known, scope);
  const candidates = [
    ...entries.map((entry) => nearOf(entry, wordsOf(entry), table, known)),
    ...notes.map(({ entry, words }) => ({ ...nearOf(entry, words, table, known), isNote: true })),
  ];
  return { nearest: distinct(candidates, unknown.length).slice(0, MAX_NEAREST), chance };
}

const affirmedWords = new WeakMap<PromptText, string[]>();

/** The words that a text does not deny, each once. */
function affirmed(text: PromptText): string[] {
  const words = affirmedWords.get(text) ?? [
    ...new Set(text.tokens.filter((_, at) => !text.denied.has(at))),
  ];
  affirmedWords.set(text, words);
  return words;
}

async function tableOf(
  { unknown, known }: Sought,
  words: string[],
  vectors: Vectors,
  allowance: number,
): Promise<Table> {
  const [table, slice] = [new Map<string, number>(), new TimeSlice()];
  const [sought, own] = await Promise.all([
    vectors.ofText(unknown.map(({ text }) => text).join(' ')),
    vectors.ofWords(words, allowance),
  ]);
  if (!sought) return table;
  for (const [at, vector] of own.entries()) {
    if (at % 1000 === 0) await slice.yieldIfSpent();
    if (vector) table.set(words[at] ?? '', closeness(sought, vector));
  }
  for (const { tokens } of [...unknown, ...known].flatMap((word) => formsOf(word).known))
    table.delete(tokens.join(' '));
  if (unknown.some((word) => is(word, 'colour')))
    for (const colour of BASIC_COLOURS) table.delete(colour);
  return table;
}

/** A word tells less, the more pictures have it, and nothing if all do. */
function discountCommon(table: Table, pictures: string[][]): void {
  const uses = new Map<string, number>();
  for (const words of pictures) {
    for (const word of words)
      if ((table.get(word) ?? 0) > 0) uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  for (const [word, count] of uses) {
    const value = table.get(word) ?? 0;
    const others = count > 1 && count === pictures.length ? count : count - 1;
    if (value < SURE) table.set(word, value * (1 - others / pictures.length));
  }
}

const closestIn = (table: Table): [word: string, closeness: number][] =>
  [...table].filter(([, value]) => value > UNRELATED).sort(([, one], [, other]) => other - one);

async function entriesWith(table: Table, known: Word[], scope: Scope): Promise<Entry[]> {
  const closest = closestIn(table).map(([word]) => ({ tokens: [word] }));
  const entries: Entry[] = [];
  for (const [at, end] of TIERS.slice(1).entries()) {
    entries.push(...(await scope.having({ any: closest.slice(TIERS[at], end) }, ENTRIES_PER_TIER)));
  }
  if (known.length > 0)
    entries.push(
      ...(await take(scope.byAge(patternOf(known, [], true), 'newest'), ENTRIES_PER_TIER)),
    );
  return onePerDescription(entries);
}

const firstOfEach = <Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] =>
  [...groupBy(items, keyOf).values()].flatMap((same) => same.slice(0, 1));

const onePerDescription = (entries: Entry[]): Entry[] =>
  firstOfEach(entries, ({ description }) => description);

function nearOf(entry: Entry, words: string[], table: Table, known: Word[]): Near {
  const standIns = closestOf(words, table);
  const lacking = known.filter((word) => !words.includes(word.text) && !holds(entry, word));
  const score = scoreOf(standIns) - (lacking.length > 0 ? COST_OF_LACKING : 0);
  return { entry, isNote: false, score, standIns, lacking };
}

function closestOf(words: string[], table: Table): Near['standIns'] {
  return words
    .filter((word) => (table.get(word) ?? 0) > 0)
    .map((word) => ({ word, closeness: table.get(word) ?? 0 }))
    .sort((one, other) => other.closeness - one.closeness)
    .slice(0, SHARES.length);
}

const scoreOf = (standIns: Near['standIns']): number =>
  standIns.reduce((sum, { closeness }, at) => sum + closeness * (SHARES[at] ?? 0), 0);

/** The nearest of those whose first `count` words are the same. */
function distinct(all: Near[], count: number): Near[] {
  return firstOfEach(
    all.filter(({ standIns }) => standIns.length > 0).sort((one, other) => other.score - one.score),
    ({ isNote, standIns }) => [isNote, ...standIns.slice(0, count).map(({ word }) => word)].join(),
  );
}
