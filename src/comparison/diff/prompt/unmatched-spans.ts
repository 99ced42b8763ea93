import type { Prompt, Span, Token } from './prompt.js';

/**
 * The unmatched spans of one prompt, split at phrase breaks. `take` removes those that an edit has
 * used.
 */
export class UnmatchedSpans {
  private readonly byStart = new Map<number, Span>();
  private readonly byEnd = new Map<number, Span>();

  constructor(private readonly prompt: Prompt) {
    for (const phrase of prompt.phrases) {
      for (let start = phrase.start; start < phrase.end; start++) {
        let end = start;
        while (end < phrase.end && prompt.isUnmatched(end)) end++;
        const piece = { start, end };
        if (end > start && !prompt.tokensIn(piece).every(isPunctuation)) {
          this.byStart.set(start, piece);
          this.byEnd.set(end, piece);
        }
        start = end;
      }
    }
  }

  /** The unmatched span right after `span`, within its phrase. */
  after(span: Span): Span | undefined {
    return this.prompt.isInsidePhrase(span.end) ? this.byStart.get(span.end) : undefined;
  }

  /** The unmatched span right before `span`, within its phrase. */
  before(span: Span): Span | undefined {
    return this.prompt.isInsidePhrase(span.start) ? this.byEnd.get(span.start) : undefined;
  }

  wholePhrasesIn(span: Span): Span[] {
    const { prompt } = this;
    const phrases: Span[] = [];
    for (let position = span.start; position < span.end; position++) {
      const piece = this.byStart.get(position);
      if (piece && !prompt.isInsidePhrase(piece.start) && !prompt.isInsidePhrase(piece.end)) {
        phrases.push(piece);
      }
    }
    return phrases;
  }

  take(span: Span): void {
    for (let position = span.start; position < span.end; position++) {
      this.byStart.delete(position);
      this.byEnd.delete(position + 1);
    }
  }

  /** The spans left over, shifted to read well: "a [scarf and a] hat" gives "a scarf and". */
  rest(): Span[] {
    const { prompt } = this;
    return [...this.byStart.values()].map(({ start, end }) => {
      const startsWithWord = prompt.tokens[start]?.kind === 'word';
      while (
        startsWithWord &&
        prompt.isInsidePhrase(start) &&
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
