import type { Alignment } from './alignment.js';
import { byPosition, type Prompt, type Span, type SpanPair } from './prompt.js';
import { takeReplacements } from './replacements.js';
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
  /** For two prompts that are JSON, the same edits by field. Empty if only the notation differs. */
  fields?: FieldEdits[];
}

/** A field of a JSON prompt, with its value on each side that has it. */
export interface FieldEdits extends Partial<Replacement> {
  path: string;
  edits: Edits;
}

export function noEdits(): Edits {
  return { added: [], removed: [], replaced: [], reordered: [], moved: [] };
}

export function editsOf(alignment: Alignment): Edits {
  const { from, to } = alignment;
  const [olds, news] = [new UnmatchedSpans(from), new UnmatchedSpans(to)];
  const quote = (pair: SpanPair): Replacement => ({
    from: from.textOf(pair.from),
    to: to.textOf(pair.to),
  });

  const replaced = takeReplacements(alignment, olds, news).map((pair) =>
    quote(withoutSharedFunctionWords(from, to, pair)),
  );
  const reordered = reorderedSpans(alignment);
  // The "in" of "a in b → b in a" belongs to the reordering, and was neither removed nor added.
  const locate = (side: keyof SpanPair, pieces: UnmatchedSpans) =>
    pieces.rest().map((piece) => {
      const text = alignment[side].textOf(piece);
      const within = reordered.findIndex(
        ({ [side]: span }) => span.start <= piece.start && piece.end <= span.end,
      );
      return { text, place: within === -1 ? side : `${within} ${text}` };
    });
  const [removed, added] = [locate('from', olds), locate('to', news)];
  const withoutReordered = (pieces: typeof added, others: typeof added): string[] => {
    const carried = new Set(others.map(({ place }) => place));
    return pieces.filter(({ place }) => !carried.has(place)).map(({ text }) => text);
  };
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

/** "by Monet → by Turner" is "Monet → Turner". */
function withoutSharedFunctionWords(a: Prompt, b: Prompt, pair: SpanPair): SpanPair {
  const [from, to] = [{ ...pair.from }, { ...pair.to }];
  while (
    Math.min(from.end - from.start, to.end - to.start) > 1 &&
    a.tokens[from.start]?.kind === 'link' &&
    a.tokens[from.start]?.text === b.tokens[to.start]?.text &&
    a.isInsidePhrase(from.start + 1) &&
    b.isInsidePhrase(to.start + 1)
  ) {
    from.start++;
    to.start++;
  }
  return { from, to };
}

/** Punctuation is named only when nothing else changed, and then with the words beside it. */
function punctuationChanges(alignment: Alignment): SpanPair[] {
  const widen = (prompt: Prompt, { start, end }: Span): Span => ({
    start: Math.max(0, start - 1),
    end: Math.min(prompt.tokens.length, end + 1),
  });
  const unchanged = alignment.kept.filter((match) => !match.revised);
  const changes: SpanPair[] = [];
  for (const gap of alignment.gapsAround(unchanged)) {
    if (gap.from.start === gap.from.end && gap.to.start === gap.to.end) continue;
    const from = widen(alignment.from, gap.from);
    const to = widen(alignment.to, gap.to);
    const last = changes.at(-1);
    if (last && last.from.end > from.start) [last.from.end, last.to.end] = [from.end, to.end];
    else changes.push({ from, to });
  }
  return changes;
}

/** The shortest stretches of the two prompts that hold the same parts in another order. */
function reorderedSpans({ from, kept, moved }: Alignment): SpanPair[] {
  if (moved.length === 0) return [];
  const parts = [...kept.filter((match) => from.countWords(match.from) > 0), ...moved];
  const blocks: (SpanPair & { reordered: boolean })[] = [];
  for (const part of parts.sort(byPosition)) {
    const block = { from: { ...part.from }, to: { ...part.to }, reordered: false };
    for (let last = blocks.at(-1); last && last.to.end > block.to.start; last = blocks.at(-1)) {
      blocks.pop();
      block.from.start = last.from.start;
      block.to.start = Math.min(block.to.start, last.to.start);
      block.to.end = Math.max(block.to.end, last.to.end);
      block.reordered = true;
    }
    blocks.push(block);
  }
  return blocks.filter((block) => block.reordered);
}

/** The text of each part that moved; neighbours that moved together are one part. */
function movedTexts({ from, to, moved }: Alignment): string[] {
  const adjoin = ({ tokens }: Prompt, { end }: Span, { start }: Span): boolean =>
    start === end || (start === end + 1 && tokens[end]?.kind === 'break');
  const parts: SpanPair[] = [];
  for (const match of moved) {
    const last = parts.at(-1);
    if (last && adjoin(from, last.from, match.from) && adjoin(to, last.to, match.to)) {
      [last.from.end, last.to.end] = [match.from.end, match.to.end];
    } else {
      parts.push({ from: { ...match.from }, to: { ...match.to } });
    }
  }
  return parts.map((part) => to.textOf(part.to));
}
