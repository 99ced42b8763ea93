import { groupBy } from '../../../platform/collections/group-by.js';
import type { KeptWordsDto, SegmentDto } from '../../dto/prompt-diff.dto.js';
import type { Alignment } from './alignment.js';
import type { Prompt, Span, SpanPair } from './prompt.js';
import { diffWeights, soleWeightedTerm } from './weights.js';

type KeptPair = SpanPair & Pick<KeptWordsDto, 'kind'>;

/** The most words that a bracket is looked for around. It keeps the work linear. */
const MAX_TERM_TOKENS = 8;

/** Without the `added` segments they spell the first prompt; without the `removed`, the second. */
export function segmentsOf({ from, to, kept }: Alignment): SegmentDto[] {
  const segments: SegmentDto[] = [];
  const append = (op: SegmentDto['op'], text: string): void => {
    const last = segments.at(-1);
    if (last?.op === op) last.text += text;
    else if (text) segments.push({ op, text });
  };
  const appendChange = (removed: string, added: string): void => {
    // Of two different texts, only the spacing at their ends is kept.
    const isKept = (a?: string, b?: string): boolean =>
      removed === added || (a === b && a?.trim() === '');
    const room = Math.min(removed.length, added.length);
    let [head, tail] = [0, 0];
    while (head < room && isKept(removed[head], added[head])) head++;
    while (head + tail < room && isKept(removed.at(-1 - tail), added.at(-1 - tail))) tail++;
    append('equal', removed.slice(0, head));
    append('removed', removed.slice(head, removed.length - tail));
    append('added', added.slice(head, added.length - tail));
    append('equal', added.slice(added.length - tail));
  };

  let [fromOffset, toOffset] = [0, 0];
  for (const match of kept) {
    if (match.revised) continue;
    for (let step = 0; match.from.start + step < match.from.end; step++) {
      const a = from.tokens[match.from.start + step];
      const b = to.tokens[match.to.start + step];
      if (!a || !b) break;
      appendChange(from.text.slice(fromOffset, a.start), to.text.slice(toOffset, b.start));
      append('equal', a.text);
      [fromOffset, toOffset] = [a.end, b.end];
    }
  }
  appendChange(from.text.slice(fromOffset), to.text.slice(toOffset));
  return segments;
}

/** Marks the words in changed segments that only moved or got another weight. */
export function withKeptWords(segments: SegmentDto[], alignment: Alignment): SegmentDto[] {
  const pairs = keptPairs(alignment);
  if (pairs.length === 0) return segments;
  const removed = keptWordFinder(alignment.from, pairs, 'from');
  const added = keptWordFinder(alignment.to, pairs, 'to');
  return segments.map((segment) => {
    const { op, text } = segment;
    const kept = [
      ...(op === 'added' ? [] : removed(text)),
      ...(op === 'removed' ? [] : added(text)),
    ];
    return op === 'equal' || kept.length === 0 ? segment : { ...segment, kept };
  });
}

function keptPairs(alignment: Alignment): KeptPair[] {
  const { from, to, kept, moved } = alignment;
  const hasNewWeight = (pair: SpanPair): boolean =>
    diffWeights(from.textOf(pair.from), to.textOf(pair.to)).length > 0;
  const bracketed = alignment
    .gapsAround(kept)
    .flatMap((gap) => [
      ...findBracketed(to, gap.to, from, gap.from).map(([a, b]) => ({ to: a, from: b })),
      ...findBracketed(from, gap.from, to, gap.to).map(([a, b]) => ({ from: a, to: b })),
    ]);
  const revised = [...kept, ...moved].filter((match) => match.revised);
  const reweighted = new Set([...revised, ...bracketed].filter(hasNewWeight));
  return [...new Set([...reweighted, ...moved])].map((pair) => ({
    ...pair,
    kind: reweighted.has(pair) ? 'reweighted' : 'moved',
  }));
}

/** "(thick fog:1.3)" is one token and "thick fog" two, so the alignment does not pair them. */
function findBracketed(side: Prompt, gap: Span, other: Prompt, otherGap: Span): [Span, Span][] {
  const lastFirst: Span[] = [];
  for (let start = gap.end - 1; start >= gap.start; start--) {
    if (side.isUnmatched(start)) lastFirst.push({ start, end: start + 1 });
  }
  const waiting = groupBy(lastFirst, (span) => soleWeightedTerm(side.textOf(span)));
  waiting.delete(undefined);
  const found: [Span, Span][] = [];
  for (let start = otherGap.start; waiting.size > 0 && start < otherGap.end; start++) {
    const limit = Math.min(otherGap.end, start + MAX_TERM_TOKENS);
    for (let end = start + 1; end <= limit && other.isUnmatched(end - 1); end++) {
      const span = waiting.get(other.textOf({ start, end }).toLowerCase())?.pop();
      if (!span) continue;
      found.push([span, { start, end }]);
      start = end - 1;
      break;
    }
  }
  return found;
}

/** Gives a function that takes a prompt piece by piece, and finds the kept words in each. */
function keptWordFinder(
  { tokens }: Prompt,
  pairs: KeptPair[],
  side: keyof SpanPair,
): (text: string) => KeptWordsDto[] {
  const ahead = pairs
    .map(({ kind, [side]: span }) => ({
      kind,
      start: tokens[span.start]?.start ?? 0,
      end: tokens[span.end - 1]?.end ?? 0,
    }))
    .sort((a, b) => b.start - a.start);
  let offset = 0;
  return ({ length }) => {
    const words: KeptWordsDto[] = [];
    for (let next = ahead.at(-1); next && next.start < offset + length; next = ahead.at(-1)) {
      ahead.pop();
      words.push({ ...next, start: next.start - offset, end: Math.min(length, next.end - offset) });
    }
    offset += length;
    return words;
  };
}
