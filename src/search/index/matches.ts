import type { Pattern } from '../../matching/pattern.js';
import { scorePrompt, scoreWholePassages } from '../../matching/score.js';
import { BEST_LOOSE_SCORE } from '../../matching/weights.js';
import { byBlock, LARGEST_WINDOW } from './block-reader.js';
import { meeting, termsOfCondition, type Condition, type Factor } from './bounds.js';
import { BLOCK_SIZE, type IndexedPrompt, type PromptIndex } from './prompt-index.js';
import { holdsWords, looseBounds, wholePassageBounds, type LookUp } from './pattern-bounds.js';
import { ANY_SCORE, Ranking, type Match, type RankingOptions } from './ranking.js';
import { keyOfQuestion } from './remembered-words.js';
import type { Lookup } from './vocabulary.js';

/**
 * The matches of a pattern, best first. Most references are whole words, so those are tried first;
 * the vocabulary and the dictionaries are consulted only if the caller wants more.
 */
export class Matches<Row extends IndexedPrompt> {
  private whole?: Ranking<Row>;
  private loose?: Ranking<Row>;

  constructor(
    private readonly index: PromptIndex<Row>,
    private readonly pattern: Pattern,
    private readonly options: RankingOptions,
  ) {
    const mayBeWhole = pattern.passages.length > 0 && !options.looseOnly;
    if (mayBeWhole && (options.after?.score ?? 1) > BEST_LOOSE_SCORE) {
      this.whole = this.ranking(wholePassageBounds(pattern), 1, scoreWholePassages);
    }
  }

  /** The next match, if it scores `floor` or more. */
  async next(floor = ANY_SCORE): Promise<Match<Row> | undefined> {
    const match = await this.whole?.next(floor);
    if (match !== undefined || floor > BEST_LOOSE_SCORE) return match;
    this.whole = undefined;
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

  private ranking(products: Factor[][], cap: number, scoreOf: typeof scorePrompt): Ranking<Row> {
    const withinCap = (prompt: string): number => {
      const score = scoreOf(this.pattern, prompt);
      return score > cap ? 0 : score;
    };
    return new Ranking(
      this.index,
      { products, cap, filter: filterOf(this.index) },
      withinCap,
      this.options,
    );
  }
}

/** The loose matches that score `least` or more, all given that score, so the newest comes first. */
export async function allThatReach<Row extends IndexedPrompt>(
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
  return (await new Matches(index, pattern, { expected: 1 }).next()) !== undefined;
}

/** The indices of a session's iterations that seem to have a pattern's words, as flags. */
export async function flagHolders(
  index: PromptIndex<IndexedPrompt>,
  pattern: Pattern,
  iterationCount: number,
): Promise<Uint8Array> {
  const holds = await withLookups(index, (lookUp) => holdsWords(pattern, lookUp));
  const condition = { all: [filterOf(index), holds] };
  const postings = await index.postings([...new Set(termsOfCondition(condition))], LARGEST_WINDOW);
  const flags = new Uint8Array(iterationCount);
  for (const { block, bitmaps } of byBlock(postings).values()) {
    const digits = meeting(condition, (term) => bitmaps.get(term) ?? 0n).toString(2);
    const highest = block * BLOCK_SIZE + digits.length - 1;
    for (let at = 0; at < digits.length; at++) if (digits[at] === '1') flags[highest - at] = 1;
  }
  return flags;
}

/** Runs `use` twice: a dry run gathers its lookups, so that one query answers them all. */
export async function withLookups<Result>(
  index: PromptIndex<IndexedPrompt>,
  use: (lookUp: LookUp) => Result,
): Promise<Result> {
  const lookups = new Map<string, Lookup>();
  use((lookup) => {
    lookups.set(keyOfQuestion(lookup), lookup);
    return [];
  });
  const answers = await index.words([...lookups.values()]);
  const byKey = new Map([...lookups.keys()].map((key, position) => [key, answers[position]]));
  return use((lookup) => byKey.get(keyOfQuestion(lookup)));
}

function looseProducts(index: PromptIndex<IndexedPrompt>, pattern: Pattern): Promise<Factor[][]> {
  return withLookups(index, (lookUp) => looseBounds(pattern, lookUp));
}

function filterOf({ filter }: PromptIndex<IndexedPrompt>): Condition {
  return filter ?? { all: [] };
}
