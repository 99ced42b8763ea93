import type { SegmentDto } from '../../dto/prompt-diff.dto.js';
import type { Alignment } from './alignment.js';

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
