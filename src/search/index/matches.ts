import type { Pattern } from '../../matching/pattern.js';
import { scorePrompt, scoreWholePassages } from '../../matching/score.js';
import { BEST_LOOSE_SCORE } from '../../matching/weights.js';
import { byBlock, MAX_WINDOW } from './block-reader.js';
import { bitsMeeting, termsOfCondition, type Condition, type Factor } from './bounds.js';
import { firstMatches, type FirstMatches } from './first-matches.js';
import { BLOCK_SIZE, type IndexedPrompt, type PromptIndex } from './prompt-index.js';
import {
  holdsWords,
  looseBounds,
  wholePassageBounds,
  type LookupFunction,
} from './pattern-bounds.js';
import { ANY_SCORE, Ranking, type Match, type RankingOptions } from './ranking.js';
import { keyOfLookup, type Lookup } from './vocabulary.js';

/**
 * The matches of a pattern, best first. Most references are whole words, so those are tried first;
 * the vocabulary and the dictionaries are consulted only if the caller wants more.
 */
export class MatchIterator<Row extends IndexedPrompt> {
  private first?: FirstMatches<Row>;
  private whole?: Ranking<Row>;
  private loose?: Ranking<Row>;

  constructor(
    private readonly index: PromptIndex<Row>,
    private readonly pattern: Pattern,
    private readonly options: RankingOptions,
  ) {}

  /** The next match, if it scores `floor` or more. */
  async next(floor = ANY_SCORE): Promise<Match<Row> | undefined> {
    const match = await this.nextWhole(floor);
    if (match !== undefined || floor > BEST_LOOSE_SCORE) return match;
    const { passages, wordSets } = this.pattern;
    if (wordSets.length === 0 && !passages.some(({ partial }) => partial)) return undefined;
    this.loose ??= this.ranking(
      await looseProducts(this.index, this.pattern),
      BEST_LOOSE_SCORE,
      scorePrompt,
    );
    return this.loose.next(floor);
  }

  /** Up to `count` more matches. */
  async take(count: number, floor = ANY_SCORE): Promise<Match<Row>[]> {
    const found: Match<Row>[] = [];
    for (let match; found.length < count && (match = await this.next(floor));) found.push(match);
    return found;
  }

  private async nextWhole(floor: number): Promise<Match<Row> | undefined> {
    const { index, pattern, options } = this;
    const mayBeWhole =
      pattern.passages.length > 0 && (options.after?.score ?? 1) > BEST_LOOSE_SCORE;
    if (!mayBeWhole || options.looseOnly) return undefined;
    if (index.newestWithTerms && !options.after) {
      this.first ??= await firstMatches(index.newestWithTerms, pattern, options.expected);
      const [match] = this.first.matches;
      if (match) return match.score >= floor ? this.first.matches.shift() : undefined;
      if (!this.first.end || this.first.end.score < floor) return undefined;
    }
    this.whole ??= this.ranking(
      wholePassageBounds(pattern),
      1,
      scoreWholePassages,
      this.first?.end,
    );
    return this.whole.next(floor);
  }

  private ranking(
    products: Factor[][],
    cap: number,
    scoreOf: typeof scorePrompt,
    after = this.options.after,
  ): Ranking<Row> {
    const withinCap = (prompt: string): number => {
      const score = scoreOf(this.pattern, prompt);
      return score > cap ? 0 : score;
    };
    return new Ranking(this.index, { products, cap, filter: filterOf(this.index) }, withinCap, {
      ...this.options,
      after,
    });
  }
}

/** The loose matches that score `least` or more, all given that score, so the newest comes first. */
export async function rankingAtLeast<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  pattern: Pattern,
  least: number,
  options: RankingOptions,
): Promise<Ranking<Row>> {
  const bounds = {
    products: await looseProducts(index, pattern),
    filter: filterOf(index),
    cap: least,
  };
  const scoreOf = (prompt: string): number => (scorePrompt(pattern, prompt) >= least ? least : 0);
  return new Ranking(index, bounds, scoreOf, options);
}

export async function hasMatch(
  index: PromptIndex<IndexedPrompt>,
  pattern: Pattern,
): Promise<boolean> {
  return (await new MatchIterator(index, pattern, { expected: 1 }).next()) !== undefined;
}

/** The indices of a session's iterations that seem to have a pattern's words, as flags. */
export async function flagMatches(
  index: PromptIndex<IndexedPrompt>,
  pattern: Pattern,
  iterationCount: number,
): Promise<Uint8Array> {
  const holds = await withBatchedLookups(index, (lookUp) => holdsWords(pattern, lookUp));
  const condition = { all: [filterOf(index), holds] };
  const postings = await index.postings([...new Set(termsOfCondition(condition))], MAX_WINDOW);
  const flags = new Uint8Array(iterationCount);
  for (const { block, bitmaps } of byBlock(postings).values()) {
    const digits = bitsMeeting(condition, (term) => bitmaps.get(term) ?? 0n).toString(2);
    const highest = block * BLOCK_SIZE + digits.length - 1;
    for (let at = -1; (at = digits.indexOf('1', at + 1)) !== -1;) flags[highest - at] = 1;
  }
  return flags;
}

/** Runs `use` twice: a dry run gathers its lookups, so that one query answers them all. */
export async function withBatchedLookups<Result>(
  index: PromptIndex<IndexedPrompt>,
  use: (lookUp: LookupFunction) => Result,
): Promise<Result> {
  const lookups = new Map<string, Lookup>();
  use((lookup) => {
    lookups.set(keyOfLookup(lookup), lookup);
    return [];
  });
  const answers = await index.words([...lookups.values()]);
  const byKey = new Map([...lookups.keys()].map((key, position) => [key, answers[position]]));
  return use((lookup) => byKey.get(keyOfLookup(lookup)));
}

function looseProducts(index: PromptIndex<IndexedPrompt>, pattern: Pattern): Promise<Factor[][]> {
  return withBatchedLookups(index, (lookUp) => looseBounds(pattern, lookUp));
}

function filterOf({ filter }: PromptIndex<IndexedPrompt>): Condition {
  return filter ?? { all: [] };
}
