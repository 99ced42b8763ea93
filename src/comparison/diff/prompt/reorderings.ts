import { byPosition, type Alignment } from './alignment.js';
import type { SpanPair } from './heaviest-chain.js';
import { countWords, spanText, tokensOf, type ParsedPrompt } from './tokens.js';

/** The shortest stretches of the two prompts that hold the same parts in another order. */
export function reorderedSpans({ from, kept, moved }: Alignment): SpanPair[] {
  if (moved.length === 0) return [];
  const parts = [...kept.filter((match) => countWords(from.prompt, match.from) > 0), ...moved];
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
export function movedTexts({ from, to, moved }: Alignment): string[] {
  const parts: SpanPair[] = [];
  for (const match of moved) {
    const last = parts.at(-1);
    if (
      last &&
      adjoin(from.prompt, last.from.end, match.from.start) &&
      adjoin(to.prompt, last.to.end, match.to.start)
    ) {
      last.from.end = match.from.end;
      last.to.end = match.to.end;
    } else {
      parts.push({ from: { ...match.from }, to: { ...match.to } });
    }
  }
  return parts.map((part) => spanText(to.prompt, part.to));
}

function adjoin(prompt: ParsedPrompt, start: number, end: number): boolean {
  return (
    end >= start &&
    end - start <= 1 &&
    tokensOf(prompt, { start, end }).every((token) => token.kind === 'break')
  );
}
