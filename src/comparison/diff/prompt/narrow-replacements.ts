import type { SegmentDto } from '../../dto/prompt-diff.dto.js';

/** The segments as a reader is shown them: what replaced phrases still share is `equal`. */
export function narrowReplacements(segments: readonly SegmentDto[]): SegmentDto[] {
  return segments.flatMap((segment, at) => {
    const next = segments[at + 1];
    if (segment.op === 'removed' && next?.op === 'added') return byPhrase(segment, next);
    return segment.op === 'added' && segments[at - 1]?.op === 'removed' ? [] : [segment];
  });
}

/** Phrases that were replaced one for one keep their commas, and the words that both start with. */
function byPhrase(removed: SegmentDto, added: SegmentDto): SegmentDto[] {
  const [olds = [], news = []] = [removed, added].map(({ text }) => text.split(/(?=[,，])/));
  if (removed.kept || added.kept || olds.length < 2 || olds.length !== news.length) {
    return [removed, added];
  }
  return olds.flatMap((old, at) => {
    const [from = [], to = []] = [old, news[at] ?? ''].map((text) => text.split(/(?<=[\s,，])/));
    let shared = 0;
    while (shared < from.length && from[shared] === to[shared]) shared++;
    const parts: SegmentDto[] = [
      { op: 'equal', text: from.slice(0, shared).join('') },
      { op: 'removed', text: from.slice(shared).join('') },
      { op: 'added', text: to.slice(shared).join('') },
    ];
    return parts.filter(({ text }) => text !== '');
  });
}
