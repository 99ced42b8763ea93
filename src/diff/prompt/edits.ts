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
  const edits = {
    added: news.rest().map((piece) => textOf(to, piece)),
    removed: olds.rest().map((piece) => textOf(from, piece)),
    replaced: replaced.filter((edit) => edit.from !== edit.to),
    reordered: reorderedSpans(alignment).map(quote),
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
