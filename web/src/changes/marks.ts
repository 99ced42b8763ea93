import { narrowReplacements } from '../../../src/comparison/diff/prompt/narrow-replacements.js';
import type { PromptDetail } from '../api/types.js';

type Segment = PromptDetail['segments'][number];

export interface Mark {
  op: Segment['op'];
  text: string;
  /** Set when the words are in both prompts, and only their place or weight is new. */
  kept?: 'moved' | 'reweighted';
}

const OUTER_COMMAS = /(^[\s,，]+|[,，]\s*$)/;

/** Cuts the changed segments further, so that moves and weights stand apart from new words. */
export function marksOf({ segments }: PromptDetail): Mark[] {
  return narrowReplacements(segments).flatMap(({ op, text, kept = [] }): Mark[] => {
    if (op === 'equal') return [{ op, text }];
    const between = (start = 0, end?: number): Mark[] =>
      text
        .slice(start, end)
        .split(OUTER_COMMAS)
        .filter(Boolean)
        .map((part) => ({ op, text: part }));
    return [
      ...kept.flatMap(({ start, end, kind }, at) => [
        ...between(kept[at - 1]?.end, start),
        { op, text: text.slice(start, end), kept: kind },
      ]),
      ...between(kept.at(-1)?.end),
    ];
  });
}

/** A comma that was added or removed with its phrase is not highlighted. */
export const isPunctuation = ({ text }: Mark): boolean => /^[\s,，]*$/.test(text);
