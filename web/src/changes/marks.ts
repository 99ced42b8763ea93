import type { PromptDetail } from '../api/types.js';

type Segment = PromptDetail['segments'][number];

export interface Mark {
  op: Segment['op'];
  text: string;
  /** Set when the words are in both prompts, and only their place or weight is new. */
  kept?: 'moved' | 'reweighted';
}

const OUTER_COMMAS = /(^[\s,，]+|[,，]\s*$)/;

/** Phrases that were replaced one for one keep their commas, and the words that both start with. */
function byPhrase(removed: Segment, added: Segment): Segment[] {
  const [olds = [], news = []] = [removed, added].map(({ text }) => text.split(/(?=[,，])/));
  if (removed.kept || added.kept || olds.length < 2 || olds.length !== news.length) {
    return [removed, added];
  }
  return olds.flatMap((old, at) => {
    const [from = [], to = []] = [old, news[at] ?? ''].map((text) => text.split(/(?<=[\s,，])/));
    let shared = 0;
    while (shared < from.length && from[shared] === to[shared]) shared++;
    const parts: Segment[] = [
      { op: 'equal', text: from.slice(0, shared).join('') },
      { op: 'removed', text: from.slice(shared).join('') },
      { op: 'added', text: to.slice(shared).join('') },
    ];
    return parts.filter(({ text }) => text !== '');
  });
}

/** Cuts the changed segments further, so that moves and weights stand apart from new words. */
export function marksOf({ segments }: PromptDetail): Mark[] {
  const narrowed = segments.flatMap((segment, at) => {
    const next = segments[at + 1];
    if (segment.op === 'removed' && next?.op === 'added') return byPhrase(segment, next);
    return segment.op === 'added' && segments[at - 1]?.op === 'removed' ? [] : [segment];
  });
  return narrowed.flatMap(({ op, text, kept = [] }): Mark[] => {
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

/** The comma that went along with a phrase is no news. */
export const isPunctuation = ({ text }: Mark): boolean => /^[\s,，]*$/.test(text);
