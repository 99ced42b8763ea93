import type { PromptDetailDto, PromptDiffDto } from '../dto/prompt-diff.dto.js';
import { alignPrompts } from './prompt/alignment.js';
import { editsOf, noEdits, type Edits } from './prompt/edits.js';
import { jsonEdits } from './prompt/json-prompt.js';
import { withKeptWords } from './prompt/kept-words.js';
import { segmentsOf } from './prompt/segments.js';
import { diffWeights } from './prompt/weights.js';

export function diffPrompts(from: string, to: string): { edits: Edits; detail: PromptDetailDto } {
  // Most iterations keep their parent's prompt, and only try another seed or setting.
  if (from === to) {
    const segments = from ? [{ op: 'equal' as const, text: from }] : [];
    return { edits: noEdits(), detail: { segments, moved: [], weights: [] } };
  }
  const alignment = alignPrompts(from, to);
  const edits = jsonEdits(from, to) ?? editsOf(alignment);
  const detail = {
    segments: withKeptWords(segmentsOf(alignment), alignment),
    moved: edits.moved,
    weights: diffWeights(from, to),
  };
  return { edits, detail };
}

/** The edits alone, for less work than `diffPrompts`. */
export function findEdits(from: string, to: string): Edits {
  return jsonEdits(from, to) ?? editsOf(alignPrompts(from, to));
}

export function listEdits({ added, removed, replaced, reordered }: Edits): PromptDiffDto {
  const modified = [...replaced, ...reordered].map(({ from, to }) => `${from} → ${to}`);
  return { added, removed, modified };
}
