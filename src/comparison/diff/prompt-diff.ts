import { alignPrompts } from './prompt/alignment.js';
import { editsOf, type Edits } from './prompt/edits.js';
import { jsonEdits } from './prompt/json-prompt.js';
import { withKeptWords } from './prompt/kept-words.js';
import { segmentsOf, type Segment } from './prompt/segments.js';
import { diffWeights, type WeightChange } from './prompt/weights.js';

export interface PromptDiff {
  added: string[];
  removed: string[];
  /** Each is `old → new`. */
  modified: string[];
}

export interface PromptDetail {
  segments: Segment[];
  moved: string[];
  weights: WeightChange[];
}

export function diffPrompts(from: string, to: string): { edits: Edits; detail: PromptDetail } {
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

export function listEdits({ added, removed, replaced, reordered }: Edits): PromptDiff {
  const modified = [...replaced, ...reordered].map(({ from, to }) => `${from} → ${to}`);
  return { added, removed, modified };
}
