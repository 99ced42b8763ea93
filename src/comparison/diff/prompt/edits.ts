import { gapsAround, type Alignment } from './alignment.js';
import type { SpanPair } from './heaviest-chain.js';
import { movedTexts, reorderedSpans } from './reorderings.js';
import { takeReplacements } from './replacements.js';
import { isInsidePhrase, spanText, type ParsedPrompt, type TokenSpan } from './tokens.js';
import { UnmatchedSpans } from './unmatched-spans.js';

export interface Replacement {
  from: string;
  to: string;
}

/** The change from one prompt to another, in the words a person would use to name it. */
export interface Edits {
  added: string[];
  removed: string[];
  replaced: Replacement[];
  reordered: Replacement[];
  moved: string[];
}

export function noEdits(): Edits {
  return { added: [], removed: [], replaced: [], reordered: [], moved: [] };
}

export function editsOf(alignment: Alignment): Edits {
  const [from, to] = [alignment.from.prompt, alignment.to.prompt];
  const [olds, news] = [new UnmatchedSpans(alignment.from), new UnmatchedSpans(alignment.to)];
  const quote = (pair: SpanPair): Replacement => ({
    from: spanText(from, pair.from),
    to: spanText(to, pair.to),
  });

  const replaced = takeReplacements(alignment, olds, news).map((pair) =>
    quote(withoutSharedFunctionWords(from, to, pair)),
  );
  const reordered = reorderedSpans(alignment);
  const [oldSpans, newSpans] = [
    reordered.map((pair) => pair.from),
    reordered.map((pair) => pair.to),
  ];
  const [removed, added] = [locate(from, olds.rest(), oldSpans), locate(to, news.rest(), newSpans)];
  const edits = {
    added: withoutReordered(added, removed),
    removed: withoutReordered(removed, added),
    replaced: replaced.filter((edit) => edit.from !== edit.to),
    reordered: reordered.map(quote),
    moved: movedTexts(alignment),
  };
  if (hasEdits(edits)) return edits;

  for (const edit of punctuationChanges(alignment).map(quote)) {
    if (!edit.from) edits.added.push(edit.to);
    else if (!edit.to) edits.removed.push(edit.from);
    else edits.replaced.push(edit);
  }
  return edits;
}

export function hasEdits({ added, removed, replaced, reordered }: Edits): boolean {
  return added.length + removed.length + replaced.length + reordered.length > 0;
}

interface Located {
  text: string;
  /** Which reordered span it lies in, or -1. */
  span: number;
}

function locate(prompt: ParsedPrompt, pieces: TokenSpan[], spans: TokenSpan[]): Located[] {
  return pieces.map((piece) => ({
    text: spanText(prompt, piece),
    span: spans.findIndex(({ start, end }) => start <= piece.start && piece.end <= end),
  }));
}

/** The "in" of "a in b → b in a" belongs to the reordering, and was neither removed nor added. */
function withoutReordered(pieces: Located[], otherSide: Located[]): string[] {
  const keyOf = ({ span, text }: Located): string => `${span} ${text}`;
  const carried = new Set(otherSide.filter(({ span }) => span !== -1).map(keyOf));
  return pieces.filter((piece) => !carried.has(keyOf(piece))).map(({ text }) => text);
}

/** "by Monet → by Turner" is "Monet → Turner". */
function withoutSharedFunctionWords(a: ParsedPrompt, b: ParsedPrompt, pair: SpanPair): SpanPair {
  const [from, to] = [{ ...pair.from }, { ...pair.to }];
  while (
    Math.min(from.end - from.start, to.end - to.start) > 1 &&
    a.tokens[from.start]?.kind === 'link' &&
    a.tokens[from.start]?.text === b.tokens[to.start]?.text &&
    isInsidePhrase(a, from.start + 1) &&
    isInsidePhrase(b, to.start + 1)
  ) {
    from.start++;
    to.start++;
  }
  return { from, to };
}

/** Punctuation is named only when nothing else changed, and then with the words beside it. */
function punctuationChanges(alignment: Alignment): SpanPair[] {
  const widen = (prompt: ParsedPrompt, { start, end }: TokenSpan): TokenSpan => ({
    start: Math.max(0, start - 1),
    end: Math.min(prompt.tokens.length, end + 1),
  });
  const unchanged = alignment.kept.filter((match) => !match.revised);
  const changes: SpanPair[] = [];
  for (const gap of gapsAround(unchanged, alignment)) {
    if (gap.from.start === gap.from.end && gap.to.start === gap.to.end) continue;
    const from = widen(alignment.from.prompt, gap.from);
    const to = widen(alignment.to.prompt, gap.to);
    const last = changes.at(-1);
    if (last && last.from.end > from.start) [last.from.end, last.to.end] = [from.end, to.end];
    else changes.push({ from, to });
  }
  return changes;
}
