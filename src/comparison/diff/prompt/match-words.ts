import { groupBy } from '../../../platform/collections/group-by.js';
import type { SpanPair } from './heaviest-chain.js';
import { runAt, type MatchSet, type PromptSide } from './matches.js';
import { carriesMeaning, countWords, isInsidePhrase, type ParsedPrompt } from './tokens.js';

/** A word used more often than this starts no search, which keeps the work linear. */
const MAX_REPEATS = 12;
/** A single shared word is matched only if its two phrases share this fraction of their words. */
const RELATED_SHARE = 1 / 3;

/** Matches the runs of words that the unmatched phrases share, longest first. */
export function matchWords(matches: MatchSet): void {
  const runs = findRuns(matches);
  const phrasesOf = ({ from, to }: SpanPair): string =>
    `${matches.from.prompt.tokens[from.start]?.phrase ?? 0} ${matches.to.prompt.tokens[to.start]?.phrase ?? 0}`;

  const ranked = [...groupBy(runs, phrasesOf).values()].flatMap((related) => {
    const words = related.map((run) => countWords(matches.from.prompt, run.from));
    const shared = words.reduce((sum, count) => sum + count);
    return related.map((run, i) => {
      const total =
        wordsInPhrase(matches.from.prompt, run.from.start) +
        wordsInPhrase(matches.to.prompt, run.to.start);
      return { run, words: words[i] ?? 0, likeness: (2 * shared) / total };
    });
  });
  ranked.sort(
    (a, b) =>
      b.words - a.words ||
      b.likeness - a.likeness ||
      lengthOf(b.run) - lengthOf(a.run) ||
      shiftOf(a.run) - shiftOf(b.run),
  );
  for (const { run, words, likeness } of ranked) {
    if (words > 1 || likeness >= RELATED_SHARE) matchRemainingParts(matches, run);
  }
}

function findRuns(matches: MatchSet): SpanPair[] {
  const { from, to } = matches;
  const places = groupBy(unmatchedWords(to), (position) => to.prompt.tokens[position]?.text);
  const joins = (a: number, b: number): boolean =>
    isInsidePhrase(from.prompt, a) && isInsidePhrase(to.prompt, b);
  const reachedByShift = new Map<number, number>();
  const runs: SpanPair[] = [];

  for (const a of unmatchedWords(from)) {
    const others = places.get(from.prompt.tokens[a]?.text) ?? [];
    if (others.length > MAX_REPEATS) continue;
    for (const b of others) {
      if (a < (reachedByShift.get(b - a) ?? 0)) continue;
      let [back, on] = [0, 1];
      while (joins(a - back, b - back) && matches.canMatch(a - back - 1, b - back - 1)) back++;
      while (joins(a + on, b + on) && matches.canMatch(a + on, b + on)) on++;
      reachedByShift.set(b - a, a + on);
      runs.push(runAt(a - back, b - back, back + on));
    }
  }
  return runs;
}

function unmatchedWords(side: PromptSide): number[] {
  const positions: number[] = [];
  side.prompt.tokens.forEach((token, position) => {
    if (side.isUnmatched(position) && carriesMeaning(token)) positions.push(position);
  });
  return positions;
}

/** A longer run may have taken some of this one's words. */
function matchRemainingParts(matches: MatchSet, { from, to }: SpanPair): void {
  const shift = to.start - from.start;
  for (let start = from.start; start < from.end; start++) {
    let end = start;
    while (end < from.end && matches.canMatch(end, end + shift)) end++;
    const part = runAt(start, start + shift, end - start);
    if (countWords(matches.from.prompt, part.from) > 0) matches.add(part);
    start = end;
  }
}

function wordsInPhrase(prompt: ParsedPrompt, position: number): number {
  return prompt.phrases[prompt.tokens[position]?.phrase ?? -1]?.words ?? 0;
}

function lengthOf(run: SpanPair): number {
  return run.from.end - run.from.start;
}

function shiftOf(run: SpanPair): number {
  return Math.abs(run.to.start - run.from.start);
}
