import type { PromptDetailDto, PromptDiffDto } from '../dto/prompt-diff.dto.js';
import { Alignment } from './prompt/alignment.js';
import { editsOf, hasEdits, noEdits, type Edits } from './prompt/edits.js';
import { jsonEdits } from './prompt/json-prompt.js';
import { segmentsOf, withKeptWords } from './prompt/segments.js';
import { diffWeights } from './prompt/weights.js';

/** A timeline describes hundreds of changes at once, so each compares at most this much text. */
const MAX_COMPARED_LENGTH = 4_000;

export function diffPrompts(from: string, to: string): { edits: Edits; detail: PromptDetailDto } {
  // Most iterations keep their parent's prompt, and only try another seed or setting.
  if (from === to) {
    const segments = from ? [{ op: 'equal' as const, text: from }] : [];
    return { edits: noEdits(), detail: { segments, moved: [], weights: [] } };
  }
  const alignment = new Alignment(from, to);
  const edits = findEdits(from, to, alignment);
  const detail = {
    segments: withKeptWords(segmentsOf(alignment), alignment),
    moved: edits.moved,
    weights: diffWeights(from, to),
  };
  return { edits, detail };
}

/** The edits alone, for less work than `diffPrompts`. */
export function findEdits(from: string, to: string, alignment?: Alignment): Edits {
  const json = jsonEdits(from, to);
  if (json && hasEdits(json)) return json;
  return { ...json, ...editsOf(alignment ?? new Alignment(from, to)) };
}

export function listEdits({ added, removed, replaced, reordered }: Edits): PromptDiffDto {
  const modified = [...replaced, ...reordered].map(({ from, to }) => `${from} → ${to}`);
  return { added, removed, modified };
}

/** Undefined if the texts differ in too many places to look into. */
export function quickEdits(from: string, to: string): Edits | undefined {
  const isShort = (a: string, b: string): boolean =>
    Math.max(a.length, b.length) <= MAX_COMPARED_LENGTH;
  if (isShort(from, to)) return findEdits(from, to);
  const json = jsonEdits(from, to, 2 * MAX_COMPARED_LENGTH);
  if (json && hasEdits(json)) return json;
  const [old, current] = withoutSharedEnds(from, to);
  return isShort(old, current) ? { ...json, ...findEdits(old, current) } : undefined;
}

/** Drops the phrases that both texts start with, and those that both end with. */
function withoutSharedEnds(from: string, to: string): [string, string] {
  const room = Math.min(from.length, to.length);
  const isBreak = (position: number): boolean => ',\n，。'.includes(from.charAt(position));
  let [head, tail] = [0, 0];
  while (head < room && from[head] === to[head]) head++;
  while (head + tail < room && from[from.length - 1 - tail] === to[to.length - 1 - tail]) tail++;
  while (head > 0 && !isBreak(head - 1)) head--;
  while (tail > 0 && !isBreak(from.length - tail)) tail--;
  return [from.slice(head, from.length - tail), to.slice(head, to.length - tail)];
}
