import { gapsAround, type Alignment } from './alignment.js';
import type { Pair } from './heaviest-chain.js';
import { Pieces } from './pieces.js';
import { movedTexts, reorderedSpans } from './reorderings.js';
import { takeReplacements } from './replacements.js';
import { isInsidePhrase, textOf, type ParsedPrompt, type Span } from './tokens.js';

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

export function editsOf(alignment: Alignment): Edits {
  const [from, to] = [alignment.from.prompt, alignment.to.prompt];
  const [olds, news] = [new Pieces(alignment.from), new Pieces(alignment.to)];
  const quote = (pair: Pair): Replacement => ({
    from: textOf(from, pair.from),
    to: textOf(to, pair.to),
  });

  const replaced = takeReplacements(alignment, olds, news).map((pair) =>
    quote(withoutSharedLinks(from, to, pair)),
  );
  const reordered = reorderedSpans(alignment);
  const [oldSpans, newSpans] = [
    reordered.map((pair) => pair.from),
    reordered.map((pair) => pair.to),
  ];
  const [removed, added] = [locate(from, olds.rest(), oldSpans), locate(to, news.rest(), newSpans)];
  const edits = {
    added: withoutCarried(added, removed),
    removed: withoutCarried(removed, added),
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

function locate(prompt: ParsedPrompt, pieces: Span[], spans: Span[]): Located[] {
  return pieces.map((piece) => ({
    text: textOf(prompt, piece),
    span: spans.findIndex(({ start, end }) => start <= piece.start && piece.end <= end),
  }));
}

/** The "in" of "a in b → b in a" belongs to the reordering, and was neither removed nor added. */
function withoutCarried(pieces: Located[], otherSide: Located[]): string[] {
  const keyOf = ({ span, text }: Located): string => `${span} ${text}`;
  const carried = new Set(otherSide.filter(({ span }) => span !== -1).map(keyOf));
  return pieces.filter((piece) => !carried.has(keyOf(piece))).map(({ text }) => text);
}

/** "by Monet → by Turner" is "Monet → Turner". */
function withoutSharedLinks(a: ParsedPrompt, b: ParsedPrompt, pair: Pair): Pair {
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
function punctuationChanges(alignment: Alignment): Pair[] {
  const widen = (prompt: ParsedPrompt, { start, end }: Span): Span => ({
    start: Math.max(0, start - 1),
    end: Math.min(prompt.tokens.length, end + 1),
  });
  const unchanged = alignment.kept.filter((match) => !match.revised);
  const changes: Pair[] = [];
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
