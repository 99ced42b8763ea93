import { groupBy } from '../../platform/collections/group-by.js';
import { TimeSlice } from '../../platform/concurrency/time-slice.js';
import type { Entry } from '../corpus/corpus.js';
import type { Query } from '../parse/query.js';
import { is, type Word } from '../parse/word.js';
import { holds, Scope, take } from '../rank/scope.js';
import { patternOf } from '../text/pattern.js';
import type { PromptText } from '../text/prompt-text.js';
import { formsOf } from '../text/word-forms.js';
import { BASIC_COLOURS, shadesOf } from './shades.js';
import type { Sought } from './sought.js';
import { closeness, type Vectors } from './vectors.service.js';
import { kindsOf } from './wordnet.js';

interface StandIn {
  word: string;
  closeness: number;
}

/** A picture whose description is near what is sought. */
export interface Near {
  entry: Entry;
  score: number;
  /** Its words that are closest to what is sought, the closest first. */
  standIns: StandIn[];
  /** The known words that it does not have. */
  lacking: Word[];
  /** Whether its closest word names a kind of all that is sought. */
  isKind: boolean;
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
/** Most words are no closer than this, and are not looked at again. */
const NOISE = 0.04;
/** A session has few words for any one thing, so the word at this rank shows how close chance comes. */
const RELATED_WORDS = 10;
/** A match needs this share of what chance reaches, and a lead. The lead is smaller after a filter. */
const CHANCE_SHARE = 0.63;
const LEAD = { narrowed: 0.03, plain: 0.13 };
/** In "the sailor with a parrot", a sailor's words are all a little near, even with no parrot. */
const LEAD_WITH_KNOWN_WORDS = 0.06;
/** The model puts a goat as close to a lamb as a parrot to a macaw. WordNet tells a kind from a neighbour. */
const KIND_BONUS = 0.3;
/** A word this close is a synonym, and gets that bonus too. */
const SYNONYM = 0.65;
/** A word this close, with its bonus, is what is meant however common it is. */
const SURE = 0.8;
const COST_OF_LACKING = 0.03;
/** How common a word is, is counted in so many of the newest pictures. */
const SAMPLE = 100;
/** A reference may wait for so many words' vectors. A search often has hits already. */
const ALLOWANCE = { reference: 2000, search: 300 };
const MAX_NEAREST = 12;

/**
 * The pictures nearest to what is sought, one for each set of closest words, the nearest first.
 * `least` is the score that a match needs.
 */
export async function findNearest(
  sought: Sought,
  query: Query,
  scope: Scope,
  vectors: Vectors,
): Promise<{ nearest: Near[]; least: number }> {
  const { unknown, known, terms, isSearch } = sought;
  const vocabulary = await scope.corpus.vocabulary();
  const table = await tableOf(sought, vocabulary, vectors);
  const least = leastScore(sought, closestIn(table)[RELATED_WORDS]?.closeness ?? UNRELATED);
  const kinds = terms.map((term) => kindsOf(term, (word) => table.has(word)));
  addBonuses(table, kinds);
  addShades(table, terms, vocabulary);
  // A reference offers the nearest even so, but a search need not read them.
  if (isSearch && scoreOf(closestIn(table)) < least) return { nearest: [], least };

  // An event is also found by what its edit took away.
  const wordsOf = ({ description: { text, removed } }: Entry): string[] =>
    query.history ? [...new Set([...affirmed(text), ...removed.tokens])] : affirmed(text);
  const newest = onePerDescription(await new Scope(scope.corpus).having({ all: [] }, SAMPLE));
  // An event happens once, however many edits inherit what it brought.
  const toldOf = ({ description }: Entry): string[] => affirmed(description.own);
  discountCommon(table, newest.map(query.history ? toldOf : wordsOf));

  const all = onePerDescription(await entriesWith(table, known, scope)).map((entry) => {
    const words = wordsOf(entry);
    const standIns = closestIn(table, words).slice(0, SHARES.length);
    const lacking = known.filter((word) => !words.includes(word.text) && !holds(entry, word));
    const score = scoreOf(standIns) - (lacking.length > 0 ? COST_OF_LACKING : 0);
    const isKind = kinds.every((own) => own.has(standIns[0]?.word ?? ''));
    return { entry, score, standIns, lacking, isKind };
  });
  // A scarlet umbrella is not "the red raincoat".
  const isColour = unknown.every((word) => is(word, 'colour'));
  const fitting = all.filter(({ lacking }) => !isColour || lacking.length === 0);
  return { nearest: distinct(fitting, unknown.length).slice(0, MAX_NEAREST), least };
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
  { unknown, known, isSearch }: Sought,
  words: readonly string[],
  vectors: Vectors,
): Promise<Table> {
  const [table, slice] = [new Map<string, number>(), new TimeSlice()];
  const [sought, own] = await Promise.all([
    vectors.ofText(unknown.map(({ text }) => text).join(' ')),
    vectors.ofWords(words, ALLOWANCE[isSearch ? 'search' : 'reference']),
  ]);
  if (!sought) return table;
  for (const [at, vector] of own.entries()) {
    if (at % 1000 === 0) await slice.yieldIfSpent();
    const value = vector ? closeness(sought, vector) : 0;
    if (value > NOISE) table.set(words[at] ?? '', value);
  }
  for (const { tokens } of [...unknown, ...known].flatMap((word) => formsOf(word).known))
    table.delete(tokens.join(' '));
  if (unknown.some((word) => is(word, 'colour')))
    for (const colour of BASIC_COLOURS) table.delete(colour);
  return table;
}

const leastScore = ({ isNarrowed, known }: Sought, chance: number): number =>
  CHANCE_SHARE * chance +
  LEAD[isNarrowed ? 'narrowed' : 'plain'] +
  (known.length > 0 ? LEAD_WITH_KNOWN_WORDS : 0);

function addBonuses(table: Table, kinds: Set<string>[]): void {
  for (const [word, value] of table) if (value >= SYNONYM) table.set(word, value + KIND_BONUS);
  for (const kind of kinds.flatMap((own) => [...own]))
    table.set(kind, (table.get(kind) ?? 0) + KIND_BONUS / kinds.length);
}

/** The model's closeness says little about a shade, so WordNet's word replaces it. */
function addShades(table: Table, terms: string[], vocabulary: readonly string[]): void {
  for (const [shade, share] of terms.flatMap((term) => [...shadesOf(term)])) {
    const value = (1 + share) / 2 / terms.length;
    if (vocabulary.includes(shade)) table.set(shade, Math.max(table.get(shade) ?? 0, value));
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

/** The related words, or those of some that are at all close, the closest first. */
function closestIn(table: Table, words?: string[]): StandIn[] {
  return (words?.filter((word) => table.has(word)) ?? [...table.keys()])
    .map((word) => ({ word, closeness: table.get(word) ?? 0 }))
    .filter(({ closeness }) => closeness > (words ? 0 : UNRELATED))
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
  return entries;
}

const firstOfEach = <Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] =>
  [...groupBy(items, keyOf).values()].flatMap((same) => same.slice(0, 1));

const onePerDescription = (entries: Entry[]): Entry[] =>
  firstOfEach(entries, ({ description }) => description);

const scoreOf = (standIns: StandIn[]): number =>
  standIns.reduce((sum, { closeness }, at) => sum + closeness * (SHARES[at] ?? 0), 0);

/** The nearest of those whose first `count` words are the same. */
function distinct(all: Near[], count: number): Near[] {
  const ranked = all
    .filter(({ standIns }) => standIns.length > 0)
    .sort((one, other) => other.score - one.score);
  const wordsOf = ({ standIns }: Near): string[] => standIns.map(({ word }) => word);
  return firstOfEach(ranked, (near) => wordsOf(near).slice(0, count).join());
}
