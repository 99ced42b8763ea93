import { heaviestChain, type SpanPair } from './heaviest-chain.js';
import { countWords, type ParsedPrompt, type TokenSpan } from './tokens.js';

export interface SpanMatch extends SpanPair {
  /** The same subject written another way, such as a term with a new weight. */
  revised: boolean;
}

/** One prompt, and which of its tokens have found their match in the other. */
export class PromptSide {
  private readonly taken: Uint8Array;

  constructor(readonly prompt: ParsedPrompt) {
    this.taken = new Uint8Array(prompt.tokens.length);
  }

  /** False outside the prompt. */
  isUnmatched(position: number): boolean {
    return this.taken[position] === 0;
  }

  mark(span: TokenSpan, taken: boolean): void {
    this.taken.fill(Number(taken), span.start, span.end);
  }
}

/** The matches found between two prompts. No token is in two of them. */
export class MatchSet {
  readonly from: PromptSide;
  readonly to: PromptSide;
  readonly all = new Set<SpanMatch>();

  constructor(from: ParsedPrompt, to: ParsedPrompt) {
    this.from = new PromptSide(from);
    this.to = new PromptSide(to);
  }

  add({ from, to }: SpanPair, revised = false): SpanMatch {
    const match = { from, to, revised };
    this.all.add(match);
    this.from.mark(from, true);
    this.to.mark(to, true);
    return match;
  }

  drop(match: SpanMatch): void {
    this.all.delete(match);
    this.from.mark(match.from, false);
    this.to.mark(match.to, false);
  }

  /** The pairs that keep the most words in order. A tie goes to the chain with more pairs. */
  longestOrderedChain<T extends SpanPair>(pairs: readonly T[]): T[] {
    return heaviestChain(pairs, (pair) => countWords(this.from.prompt, pair.from) + 0.1);
  }

  /** Whether two tokens are both unmatched and alike. */
  canMatch(from: number, to: number): boolean {
    return (
      this.from.isUnmatched(from) &&
      this.to.isUnmatched(to) &&
      this.from.prompt.tokens[from]?.text === this.to.prompt.tokens[to]?.text
    );
  }
}

export function runAt(from: number, to: number, length: number): SpanPair {
  return { from: { start: from, end: from + length }, to: { start: to, end: to + length } };
}
