import { groupBy } from '../../platform/collections/group-by.js';
import type { Entry } from '../corpus/corpus.js';
import type { Query } from '../parse/query.js';
import { is, type Word } from '../parse/word.js';
import { holds, Scope, take } from '../rank/scope.js';
import { patternOf } from '../text/pattern.js';
import type { PromptText } from '../text/prompt-text.js';
import { type RelatedWords, type Table, UNRELATED } from './related-words.js';
import type { Sought } from './sought.js';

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
  /** The closeness of its closest word, if that names a kind of all that is sought. Otherwise 0. */
  asKind: number;
}

/**
 * What a picture's closest words count for. One is often close by chance, but a picture that is
 * meant has several that point the same way.
 */
const SHARES = [0.35, 0.25, 0.2, 0.1, 0.1];
/** Pictures are read for so many of the closest words at a time, so that a common one hides no other. */
const TIERS = [0, 2, 8, 32];
const ENTRIES_PER_TIER = 100;
/** A match needs this share of what chance reaches, and a lead. The lead is smaller after a filter. */
const CHANCE_SHARE = 0.63;
const LEAD = { narrowed: 0.03, plain: 0.13 };
/** In "the sailor with a parrot", a sailor's words are all a little near, even with no parrot. */
const LEAD_WITH_KNOWN_WORDS = 0.06;
/** A word this close, with its bonus, is what is meant however common it is. */
const SURE = 0.8;
const COST_OF_LACKING = 0.03;
/** How common a word is, is counted in so many of the newest pictures. */
const SAMPLE = 100;
const MAX_NEAREST = 12;

/**
 * The pictures nearest to what is sought, one for each set of closest words, the nearest first.
 * `least` is the score that a match needs.
 */
export async function findNearest(
  sought: Sought,
  query: Query,
  scope: Scope,
  related: RelatedWords,
): Promise<{ nearest: Near[]; least: number }> {
  const { unknown, known, isSearch } = sought;
  const { table, kinds, chance } = await related.to(sought);
  const least = leastScore(sought, chance);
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
    const [first] = standIns;
    const asKind = first && kinds.has(first.word) ? first.closeness : 0;
    return { entry, score, standIns, lacking, asKind };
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

const leastScore = ({ isNarrowed, known }: Sought, chance: number): number =>
  CHANCE_SHARE * chance +
  LEAD[isNarrowed ? 'narrowed' : 'plain'] +
  (known.length > 0 ? LEAD_WITH_KNOWN_WORDS : 0);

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
