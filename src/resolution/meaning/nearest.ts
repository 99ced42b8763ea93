import { stem } from 'porter2';
import { groupBy } from '../../platform/collections/group-by.js';
import { TimeSlice } from '../../platform/concurrency/time-slice.js';
import { type Entry, idOf } from '../corpus/corpus.js';
import { is, type Word } from '../parse/word.js';
import { holds, Scope, take } from '../rank/scope.js';
import { patternOf } from '../text/pattern.js';
import type { PromptText } from '../text/prompt-text.js';
import { formsOf } from '../text/word-forms.js';
import type { Sought } from './sought.js';
import { closeness, type Vectors } from './vectors.service.js';
import { kindsOf, stemsDefining } from './wordnet.js';

interface StandIn {
  word: string;
  closeness: number;
}

/** A picture whose description is near what is sought. */
export interface Near {
  entry: Entry;
  /** How many pictures have its description. */
  takes: number;
  score: number;
  /** Its words that are closest to what is sought, the closest first. */
  standIns: StandIn[];
  /** The known words that it does not have. */
  lacking: Word[];
}

/** What to look among. */
export interface Field {
  scope: Scope;
  /** Whether a picture is also found by what its edit took away. */
  withRemoved: boolean;
  /** The least score of a match, on top of a share of what a word reaches by chance. */
  lead: number;
  /** A search has no use for pictures that are not near enough. */
  isSearch: boolean;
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
const CHANCE_SHARE = 0.63;
/** The model puts a goat as close to a lamb as a parrot to a macaw. WordNet tells a kind from a neighbour. */
const KIND_BONUS = 0.3;
/** A word this close is a synonym, and gets that bonus too. */
const SYNONYM = 0.65;
/** For a word in the definition of what is sought: a "forge" and "iron" for a blacksmith. */
const DEFINITION_BONUS = 0.15;
/** A word this close, with its bonus, is what is meant however common it is. */
const SURE = 0.8;
/** How common a word is, is counted in so many of the newest pictures. */
const SAMPLE = 100;
/** A reference may wait for so many words' vectors. A search often has hits already. */
const ALLOWANCE = { reference: 2000, search: 300 };
const MAX_NEAREST = 12;
/** To the model these are all much alike, so none of them stands for another. */
const BASIC_COLOURS = 'red orange yellow green blue purple pink brown black white grey gray'.split(
  ' ',
);

/**
 * The pictures nearest to what is sought, one for each set of closest words, the nearest first.
 * `least` is the score that a match needs.
 */
export async function findNearest(
  sought: Sought,
  { scope, withRemoved, lead, isSearch }: Field,
  vectors: Vectors,
): Promise<{ nearest: Near[]; least: number }> {
  const { unknown, known, terms } = sought;
  const allowance = ALLOWANCE[isSearch ? 'search' : 'reference'];
  const table = await tableOf(sought, await scope.corpus.vocabulary(), vectors, allowance);
  const least = lead + CHANCE_SHARE * (closestIn(table)[RELATED_WORDS]?.closeness ?? UNRELATED);
  addBonuses(table, terms);
  if (isSearch && scoreOf(closestIn(table)) < least) return { nearest: [], least };

  const wordsOf = ({ description: { text, removed } }: Entry): string[] =>
    withRemoved ? [...new Set([...affirmed(text), ...removed.tokens])] : affirmed(text);
  const newest = await new Scope(scope.corpus).having({ all: [] }, SAMPLE);
  discountCommon(
    table,
    byDescription(newest).map(({ entry }) => wordsOf(entry)),
  );

  const all = byDescription(await entriesWith(table, known, scope)).map(({ entry, takes }) => {
    const words = wordsOf(entry);
    const standIns = closestIn(table, words, 0).slice(0, SHARES.length);
    const lacking = known.filter((word) => !words.includes(word.text) && !holds(entry, word));
    return { entry, takes, score: scoreOf(standIns), standIns, lacking };
  });
  return { nearest: distinct(all, unknown.length).slice(0, MAX_NEAREST), least };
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
  words: readonly string[],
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
    const value = vector ? closeness(sought, vector) : 0;
    if (value > 0) table.set(words[at] ?? '', value);
  }
  for (const { tokens } of [...unknown, ...known].flatMap((word) => formsOf(word).known))
    table.delete(tokens.join(' '));
  if (unknown.some((word) => is(word, 'colour')))
    for (const colour of BASIC_COLOURS) table.delete(colour);
  return table;
}

function addBonuses(table: Table, terms: string[]): void {
  const related = terms.map((term) => ({
    kinds: kindsOf(term, (word) => table.has(word)),
    defining: stemsDefining(term),
  }));
  for (const [word, value] of table) {
    let bonus = value >= SYNONYM ? KIND_BONUS : 0;
    for (const { kinds, defining } of related) {
      if (kinds.has(word)) bonus += KIND_BONUS / terms.length;
      else if (value < SYNONYM && defining.has(stem(word)))
        bonus += DEFINITION_BONUS / terms.length;
    }
    if (bonus > 0) table.set(word, value + bonus);
  }
}

/** A word tells less, the more pictures have it, and nothing if all do. */
function discountCommon(table: Table, pictures: string[][]): void {
  const uses = new Map<string, number>();
  for (const words of pictures) {
    for (const word of words) if (table.has(word)) uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  for (const [word, count] of uses) {
    const value = table.get(word) ?? 0;
    const others = count > 1 && count === pictures.length ? count : count - 1;
    if (value < SURE) table.set(word, value * (1 - others / pictures.length));
  }
}

/** Those of some words that are closer than `least`, the closest first. */
function closestIn(
  table: Table,
  words: Iterable<string> = table.keys(),
  least = UNRELATED,
): StandIn[] {
  return [...words]
    .filter((word) => (table.get(word) ?? 0) > least)
    .map((word) => ({ word, closeness: table.get(word) ?? 0 }))
    .sort((one, other) => other.closeness - one.closeness);
}

async function entriesWith(table: Table, known: Word[], scope: Scope): Promise<Entry[]> {
  const closest = closestIn(table).map(({ word }) => ({ tokens: [word] }));
  const entries: Entry[] = [];
  for (const [at, end] of TIERS.slice(1).entries()) {
    entries.push(...(await scope.having({ any: closest.slice(TIERS[at], end) }, ENTRIES_PER_TIER)));
  }
  if (known.length > 0)
    entries.push(
      ...(await take(scope.byAge(patternOf(known, [], true), 'newest'), ENTRIES_PER_TIER)),
    );
  return [...new Map(entries.map((entry) => [idOf(entry), entry])).values()];
}

const byDescription = (entries: Entry[]): Pick<Near, 'entry' | 'takes'>[] =>
  [...groupBy(entries, ({ description }) => description).values()].flatMap(([entry, ...others]) =>
    entry ? { entry, takes: 1 + others.length } : [],
  );

const scoreOf = (standIns: StandIn[]): number =>
  standIns.reduce((sum, { closeness }, at) => sum + closeness * (SHARES[at] ?? 0), 0);

/** The nearest of those whose first `count` words are the same. */
function distinct(all: Near[], count: number): Near[] {
  const ranked = all.filter(({ score }) => score > 0).sort((one, other) => other.score - one.score);
  const alike = groupBy(ranked, ({ standIns }) =>
    standIns
      .slice(0, count)
      .map(({ word }) => word)
      .join(),
  );
  return [...alike.values()].flatMap((same) => same.slice(0, 1));
}
