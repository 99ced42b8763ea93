import type { PromptDetail } from '../api/types.js';
import { escapePattern } from '../controls/escape-pattern.js';

export interface Mark {
  op: PromptDetail['segments'][number]['op'];
  text: string;
  /** Set when the words are in both prompts, and only their place or weight is new. */
  kept?: 'moved' | 'reweighted';
}

/** Chinese and Japanese have no spaces, so there a term may start anywhere. */
const LETTER = '[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\d]';

const OUTER_COMMAS = /(^[\s,，]+|[,，]\s*$)/;
const KEPT = [undefined, 'reweighted', 'moved'] as const;

function anyOf(terms: string[]): string {
  const escaped = terms.toSorted((a, b) => b.length - a.length).map(escapePattern);
  return `(?<!${LETTER})(?:${escaped.join('|') || '(?!)'})(?!${LETTER})`;
}

/** Cuts the changed segments further, so that moves and weights stand apart from new words. */
export function marksOf({ segments, moved, weights }: PromptDetail): Mark[] {
  const term = anyOf(weights.map((weight) => weight.term));
  const weighted = `[([{<]*(?:\\w+:)?${term}(?::+-?[\\d.]+|[)\\]}>+]|-(?!${LETTER}))*`;
  const pattern = new RegExp(`(${weighted})|(${anyOf(moved)})`, 'iu');

  return segments.flatMap(({ op, text }): Mark[] => {
    if (op === 'equal') return [{ op, text }];
    // A split on two groups gives plain text, a weight and a move, in turn.
    const pieces: (string | undefined)[] = text.split(pattern);
    return pieces.flatMap((piece, at) =>
      (piece ?? '')
        .split(OUTER_COMMAS)
        .filter(Boolean)
        .map((part) => ({ op, text: part, kept: KEPT[at % 3] })),
    );
  });
}

/** The comma that went along with a phrase is no news. */
export const isPunctuation = ({ text }: Mark): boolean => /^[\s,，]*$/.test(text);
