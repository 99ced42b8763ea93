import type { PromptSide } from './matches.js';
import { isInsidePhrase, tokensOf, type Token, type TokenSpan } from './tokens.js';

/**
 * The unmatched spans of one prompt, split at phrase breaks. `take` removes those that an edit has
 * used.
 */
export class UnmatchedSpans {
  private readonly byStart = new Map<number, TokenSpan>();
  private readonly byEnd = new Map<number, TokenSpan>();

  constructor(private readonly side: PromptSide) {
    for (const phrase of side.prompt.phrases) {
      for (let start = phrase.start; start < phrase.end; start++) {
        let end = start;
        while (end < phrase.end && side.isUnmatched(end)) end++;
        const piece = { start, end };
        if (end > start && !tokensOf(side.prompt, piece).every(isPunctuation)) {
          this.byStart.set(start, piece);
          this.byEnd.set(end, piece);
        }
        start = end;
      }
    }
  }

  /** The unmatched span right after `span`, within its phrase. */
  after(span: TokenSpan): TokenSpan | undefined {
    return isInsidePhrase(this.side.prompt, span.end) ? this.byStart.get(span.end) : undefined;
  }

  /** The unmatched span right before `span`, within its phrase. */
  before(span: TokenSpan): TokenSpan | undefined {
    return isInsidePhrase(this.side.prompt, span.start) ? this.byEnd.get(span.start) : undefined;
  }

  wholePhrasesIn(span: TokenSpan): TokenSpan[] {
    const { prompt } = this.side;
    const phrases: TokenSpan[] = [];
    for (let position = span.start; position < span.end; position++) {
      const piece = this.byStart.get(position);
      if (piece && !isInsidePhrase(prompt, piece.start) && !isInsidePhrase(prompt, piece.end)) {
        phrases.push(piece);
      }
    }
    return phrases;
  }

  take(span: TokenSpan): void {
    for (let position = span.start; position < span.end; position++) {
      this.byStart.delete(position);
      this.byEnd.delete(position + 1);
    }
  }

  /** The spans left over, shifted to read well: "a [scarf and a] hat" gives "a scarf and". */
  rest(): TokenSpan[] {
    const { prompt } = this.side;
    return [...this.byStart.values()].map(({ start, end }) => {
      const startsWithWord = prompt.tokens[start]?.kind === 'word';
      while (
        startsWithWord &&
        isInsidePhrase(prompt, start) &&
        prompt.tokens[end - 1]?.kind === 'link' &&
        prompt.tokens[end - 1]?.text === prompt.tokens[start - 1]?.text
      ) {
        start--;
        end--;
      }
      return { start, end };
    });
  }
}

/** "and" counts as punctuation, as it is added and removed along with the items of a list. */
function isPunctuation(token: Token): boolean {
  return token.kind === 'mark' || token.text === 'and';
}
