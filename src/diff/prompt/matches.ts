import { heaviestChain, type Pair } from './heaviest-chain.js';
import { countWords, type ParsedPrompt, type Span } from './tokens.js';

export interface Match extends Pair {
  /** The same subject written another way, such as a term with a new weight. */
  revised: boolean;
}

/** One prompt, and which of its tokens have found their match in the other. */
export class Side {
  private readonly taken: Uint8Array;

  constructor(readonly prompt: ParsedPrompt) {
    this.taken = new Uint8Array(prompt.tokens.length);
  }

  /** False outside the prompt. */
  isFree(position: number): boolean {
    return this.taken[position] === 0;
  }

  mark(span: Span, taken: boolean): void {
    this.taken.fill(Number(taken), span.start, span.end);
  }
}

/** The matches found between two prompts. No token is in two of them. */
export class Matches {
  readonly from: Side;
  readonly to: Side;
  readonly all = new Set<Match>();

  constructor(from: ParsedPrompt, to: ParsedPrompt) {
    this.from = new Side(from);
    this.to = new Side(to);
  }

  add({ from, to }: Pair, revised = false): Match {
    const match = { from, to, revised };
    this.all.add(match);
    this.from.mark(from, true);
    this.to.mark(to, true);
    return match;
  }

  drop(match: Match): void {
    this.all.delete(match);
    this.from.mark(match.from, false);
    this.to.mark(match.to, false);
  }

  /** The pairs that keep the most words in order, and of equals, the most phrases. */
  mostInOrder<T extends Pair>(pairs: readonly T[]): T[] {
    return heaviestChain(pairs, (pair) => countWords(this.from.prompt, pair.from) + 0.1);
  }

  /** Whether two tokens are both unmatched and alike. */
  canMatch(from: number, to: number): boolean {
    return (
      this.from.isFree(from) &&
      this.to.isFree(to) &&
      this.from.prompt.tokens[from]?.text === this.to.prompt.tokens[to]?.text
    );
  }
}

export function runAt(from: number, to: number, length: number): Pair {
  return { from: { start: from, end: from + length }, to: { start: to, end: to + length } };
}
