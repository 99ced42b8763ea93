import type { Side } from './matches.js';
import { isInsidePhrase, tokensOf, type Span, type Token } from './tokens.js';

/** The unmatched words of one prompt, cut at phrase breaks, until each is given to an edit. */
export class Pieces {
  private readonly byStart = new Map<number, Span>();
  private readonly byEnd = new Map<number, Span>();

  constructor(private readonly side: Side) {
    for (const phrase of side.prompt.phrases) {
      for (let start = phrase.start; start < phrase.end; start++) {
        let end = start;
        while (end < phrase.end && side.isFree(end)) end++;
        const piece = { start, end };
        if (end > start && !tokensOf(side.prompt, piece).every(isPunctuation)) {
          this.byStart.set(start, piece);
          this.byEnd.set(end, piece);
        }
        start = end;
      }
    }
  }

  /** The piece that goes on from `span` in the same phrase. */
  after(span: Span): Span | undefined {
    return isInsidePhrase(this.side.prompt, span.end) ? this.byStart.get(span.end) : undefined;
  }

  /** The piece that leads up to `span` in the same phrase. */
  before(span: Span): Span | undefined {
    return isInsidePhrase(this.side.prompt, span.start) ? this.byEnd.get(span.start) : undefined;
  }

  wholePhrasesIn(span: Span): Span[] {
    const { prompt } = this.side;
    const phrases: Span[] = [];
    for (let position = span.start; position < span.end; position++) {
      const piece = this.byStart.get(position);
      if (piece && !isInsidePhrase(prompt, piece.start) && !isInsidePhrase(prompt, piece.end)) {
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

  /** The pieces left over. Of "with a [scarf and a] hat", a person would name "a scarf and". */
  rest(): Span[] {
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

/** An "and" comes and goes like a comma as a list grows. */
function isPunctuation(token: Token): boolean {
  return token.kind === 'mark' || token.text === 'and';
}
