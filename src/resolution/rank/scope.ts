import { chunks } from '../../platform/collections/chunks.js';
import { TimeSlice } from '../../platform/concurrency/time-slice.js';
import { type Condition, conditionsOf, meets } from '../corpus/conditions.js';
import {
  type Corpus,
  type Entry,
  idOf,
  type IterationKey,
  newestFirst,
  type Start,
  type Wanted,
} from '../corpus/corpus.js';
import { WordsInUse } from '../corpus/words-in-use.js';
import type { Filter } from '../parse/filters.js';
import { hasWords, inAnyForm, type Pattern, patternOf, type QueryWord } from '../text/pattern.js';
import { scorePrompt } from '../text/score.js';
import { BEST_LOOSE_SCORE, WEAK_SCORE } from '../text/weights.js';
import { looseTiers, type Tier, wholeTiers } from './tiers.js';

/** Scoring one of the longest prompts can take milliseconds, and other requests must get a turn. */
const ENTRIES_PER_TURN = 16;

/** A position in the order of results: the best first, and of equals the newest. */
export interface Rank extends IterationKey {
  score: number;
}

export type Match = Entry & Rank;

export function bestFirst(one: Rank, other: Rank): number {
  return other.score - one.score || newestFirst(one, other);
}

export function scoreOf(pattern: Pattern, { description }: Entry): number {
  return hasWords(pattern) ? scorePrompt(pattern, description.text) : BEST_LOOSE_SCORE;
}

/** Whether a picture surely has a word, in some form. */
export function holds(entry: Entry, word: QueryWord): boolean {
  return scoreOf(inAnyForm(patternOf([word], [], false)), entry) > WEAK_SCORE;
}

export async function take<Item>(items: AsyncIterable<Item>, count: number): Promise<Item[]> {
  const taken: Item[] = [];
  for await (const item of count > 0 ? items : []) if (taken.push(item) === count) break;
  return taken;
}

/** The iterations of a corpus that pass some filters, and the matches of a pattern among them. */
export class Scope {
  constructor(
    readonly corpus: Corpus,
    readonly words = new WordsInUse(corpus),
    readonly conditions: Condition[] = [],
    private readonly accepts: (entry: Entry) => boolean = () => true,
  ) {}

  async where(filters: Filter[]): Promise<Scope> {
    return this.meeting(...(await conditionsOf(filters, this.corpus)));
  }

  meeting(...conditions: Condition[]): Scope {
    return new Scope(this.corpus, this.words, [...this.conditions, ...conditions], this.accepts);
  }

  without(isLeftOut: (entry: Entry) => boolean): Scope {
    const accepts = (entry: Entry): boolean => this.accepts(entry) && !isLeftOut(entry);
    return new Scope(this.corpus, this.words, this.conditions, accepts);
  }

  includes(entry: Entry): boolean {
    return this.conditions.every((condition) => meets(entry, condition)) && this.accepts(entry);
  }

  async has(pattern: Pattern): Promise<boolean> {
    return (await take(this.bestFirst(pattern), 1)).length > 0;
  }

  /** The matches that tie for the best score, newest first. */
  async *ties(pattern: Pattern): AsyncIterable<Match> {
    let best = 0;
    for await (const match of this.ranked(pattern, () => best)) {
      if (match.score < best) return;
      best = match.score;
      yield match;
    }
  }

  bestFirst(pattern: Pattern, after?: Rank): AsyncIterable<Match> {
    return this.ranked(pattern, () => 0, after);
  }

  /** The matches of a pattern's words in any form, by age and whatever their scores. */
  async *byAge(pattern: Pattern, start: Start): AsyncIterable<Match> {
    const loose = inAnyForm(pattern);
    const any = (await looseTiers(loose, this.words)).map(({ wanted }) => wanted);
    for await (const { matches } of this.scored(loose, { any }, start)) yield* matches;
  }

  /** The newest entries that may have some words. */
  async having(wanted: Wanted, count: number): Promise<Entry[]> {
    const entries = [];
    for await (const batch of this.corpus.candidates(wanted, this.conditions, 'newest')) {
      if (entries.push(...batch.filter((entry) => this.includes(entry))) >= count) break;
    }
    return entries;
  }

  /** It looks no further once no tier can reach the least score that the caller still wants. */
  private async *ranked(pattern: Pattern, least: () => number, after?: Rank): AsyncIterable<Match> {
    const seen = new Set<string>();
    let lower: Match[] = [];
    for await (const { wanted, floor, ceiling } of this.tiers(pattern, least)) {
      yield* lower.filter(({ score }) => score > ceiling).sort(bestFirst);
      const best = lower.filter(({ score }) => score === ceiling);
      lower = lower.filter(({ score }) => score < ceiling);
      if (ceiling < least()) return;
      // An earlier page has all of a tier above its last score, and the newest of a tier at it.
      const start = floor === after?.score ? after : 'newest';
      const batches = after && floor > after.score ? [] : this.scored(pattern, wanted, start);
      for await (const { matches, last } of batches) {
        for (const match of matches) {
          const isDue = match.score >= floor && (!after || bestFirst(after, match) < 0);
          if (!isDue || seen.has(idOf(match))) continue;
          seen.add(idOf(match));
          (match.score < ceiling ? lower : best).push(match);
        }
        // What this tier has yet to give is older, and scores no more than its ceiling.
        const older = best
          .sort(bestFirst)
          .findIndex((match) => last && newestFirst(match, last) > 0);
        yield* best.splice(0, older === -1 ? best.length : older);
      }
      yield* best.sort(bestFirst);
    }
    yield* lower.sort(bestFirst);
  }

  private async *tiers(pattern: Pattern, least: () => number): AsyncIterable<Tier> {
    yield* wholeTiers(pattern);
    if (least() <= BEST_LOOSE_SCORE) yield* await looseTiers(pattern, this.words);
  }

  private async *scored(
    pattern: Pattern,
    wanted: Wanted,
    start: Start,
  ): AsyncIterable<{ matches: Match[]; last: IterationKey | undefined }> {
    const slice = new TimeSlice();
    for await (const batch of this.corpus.candidates(wanted, this.conditions, start)) {
      for (const entries of chunks(batch, ENTRIES_PER_TURN)) {
        const matches = entries.flatMap((entry) => {
          const score = this.includes(entry) ? scoreOf(pattern, entry) : 0;
          return score > 0 ? { ...entry, score } : [];
        });
        yield { matches, last: entries.at(-1) };
        await slice.yieldIfSpent();
      }
    }
  }
}
