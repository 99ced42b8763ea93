import type { Query } from '../query.js';
import { scorePrompt, scoreWholePassages } from '../score.js';
import { BEST_LOOSE_SCORE } from '../weights.js';
import type { Condition, Factor } from './bounds.js';
import type { IndexedPrompt, PromptIndex } from './prompt-index.js';
import { looseBounds, wholePassageBounds } from './query-bounds.js';
import { ANY_SCORE, Ranking, type Match, type RankingOptions } from './ranking.js';
import { keyOfQuestion } from './remembered-words.js';
import { EVERYTHING } from './terms.js';
import type { Lookup } from './vocabulary.js';

/**
 * The matches of a query, best first. Most references are whole words, so those are tried first;
 * the vocabulary and the dictionaries are consulted only if the caller wants more.
 */
export class Matches<Row extends IndexedPrompt> {
  private whole?: Ranking<Row>;
  private loose?: Ranking<Row>;

  constructor(
    private readonly index: PromptIndex<Row>,
    private readonly query: Query,
    private readonly options: RankingOptions<Row>,
    private readonly filter: Condition = { all: [] },
  ) {
    if ((options.after?.score ?? 1) > BEST_LOOSE_SCORE) {
      this.whole = this.ranking(wholePassageBounds(query), 1, scoreWholePassages);
    }
  }

  /** The next match, if it scores `floor` or more. */
  async next(floor = ANY_SCORE): Promise<Match<Row> | undefined> {
    const match = await this.whole?.next(floor);
    if (match !== undefined || floor > BEST_LOOSE_SCORE) return match;
    this.whole = undefined;
    this.loose ??= this.ranking(
      await looseProducts(this.index, this.query),
      BEST_LOOSE_SCORE,
      scorePrompt,
    );
    return this.loose.next(floor);
  }

  private ranking(products: Factor[][], cap: number, scoreOf: typeof scorePrompt): Ranking<Row> {
    const withinCap = (prompt: string): number => {
      const score = scoreOf(this.query, prompt);
      return score > cap ? 0 : score;
    };
    return new Ranking(this.index, { products, cap, filter: this.filter }, withinCap, this.options);
  }
}

/** The loose matches that score `least` or more, all given that score, so the newest comes first. */
export async function allThatReach<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  query: Query,
  least: number,
  options: RankingOptions<Row>,
): Promise<Ranking<Row>> {
  const bounds = { products: await looseProducts(index, query), filter: { all: [] }, cap: least };
  const scoreOf = (prompt: string): number => (scorePrompt(query, prompt) >= least ? least : 0);
  return new Ranking(index, bounds, scoreOf, options);
}

/** With no query, every iteration that passes the filter matches in full. */
export function allThatPass<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  filter: Condition,
  options: RankingOptions<Row>,
): Ranking<Row> {
  const bounds = { products: [[[{ weight: 1, when: EVERYTHING }]]], filter, cap: 1 };
  return new Ranking(index, bounds, () => 1, options);
}

/** A dry run gathers the lookups, so that one query answers them all. */
async function looseProducts(index: PromptIndex<IndexedPrompt>, query: Query): Promise<Factor[][]> {
  const lookups = new Map<string, Lookup>();
  looseBounds(query, (lookup) => {
    lookups.set(keyOfQuestion(lookup), lookup);
    return [];
  });
  const answers = await index.words([...lookups.values()]);
  const byKey = new Map([...lookups.keys()].map((key, position) => [key, answers[position]]));
  return looseBounds(query, (lookup) => byKey.get(keyOfQuestion(lookup)));
}
