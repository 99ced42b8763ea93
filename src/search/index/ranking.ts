import type { Bounds } from './bounds.js';
import { bestFirst, Candidates, type Rank } from './candidates.js';
import { searchTextOf, type IndexedPrompt, type PromptIndex } from './prompt-index.js';
import { copyTerm } from './terms.js';

export type Match<Row> = Row & Rank;

export interface RankingOptions {
  /** How many matches the caller expects to want. */
  expected: number;
  /** Where the page before ended. */
  after?: Rank;
  /** Copies of one prompt beyond this many may be left out. */
  enoughCopies?: number;
  /** Set where no prompt is known to have a passage as whole words. */
  looseOnly?: boolean;
}

export const ANY_SCORE = Number.MIN_VALUE;
const MAX_BATCH = 256;

/** Hands out matches best first, scoring no more prompts than it takes to be sure of the order. */
export class Ranking<Row extends IndexedPrompt> {
  private readonly candidates: Candidates;
  private readonly copies = new Map<string, number>();
  private readonly matches: Match<Row>[] = [];
  private batch: number;

  constructor(
    private readonly index: PromptIndex<Row>,
    bounds: Bounds,
    private readonly scoreOf: (prompt: string) => number,
    private readonly options: RankingOptions,
  ) {
    this.candidates = new Candidates(index, bounds, options.after);
    this.batch = options.expected;
  }

  /** The next match, if it scores `floor` or more. */
  async next(floor = ANY_SCORE): Promise<Match<Row> | undefined> {
    for (;;) {
      const [match] = this.matches;
      const candidate = this.candidates.peek();
      const { unreadCeiling } = this.candidates;
      if (
        match &&
        match.score >= unreadCeiling &&
        (!candidate || bestFirst(match, candidate) < 0)
      ) {
        return match.score >= floor ? this.matches.shift() : undefined;
      }
      if (Math.max(candidate?.score ?? 0, unreadCeiling) < floor) return undefined;
      if (candidate && candidate.score >= unreadCeiling) await this.scoreBatch(floor);
      else await this.candidates.readOlderBlocks();
    }
  }

  private async scoreBatch(floor: number): Promise<void> {
    await this.dropSurplusCopies();
    const keys = this.candidates.take(this.batch, floor);
    if (keys.length === 0) return;
    this.batch = Math.min(MAX_BATCH, this.batch * 4);
    const { after } = this.options;
    const scores = new Map<string, number>();
    for (const row of await this.index.rows(keys)) {
      const text = searchTextOf(row);
      const match = { ...row, score: scores.get(text) ?? this.scoreOf(text) };
      scores.set(text, match.score);
      if (match.score > 0 && (!after || bestFirst(after, match) < 0)) this.matches.push(match);
      if (this.options.enoughCopies) this.copies.set(text, (this.copies.get(text) ?? 0) + 1);
    }
    this.matches.sort(bestFirst);
  }

  /** A session may hold one prompt thousands of times, each with another seed. */
  private async dropSurplusCopies(): Promise<void> {
    const { enoughCopies = Infinity } = this.options;
    const surplus = [...this.copies]
      .filter(([, count]) => count >= enoughCopies)
      .map(([prompt]) => prompt);
    this.copies.clear();
    if (surplus.length > 0) await this.candidates.drop(surplus.map(copyTerm));
  }
}
