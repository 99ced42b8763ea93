import { groupBy } from '../../../platform/collections/group-by.js';
import { heaviestChain } from './heaviest-chain.js';
import {
  byPosition,
  carriesMeaning,
  Prompt,
  runAt,
  type Span,
  type SpanPair,
  type Token,
  type TokenKind,
} from './prompt.js';

export interface Match extends SpanPair {
  /** The same subject written another way, such as a term with a new weight. */
  revised: boolean;
}

/** The spans of the first prompt and of the second that are alike. */
type Group = [olds: Span[], news: Span[]];

/** The nth use of a phrase is only paired with uses this close to n, which keeps the work linear. */
const NEARBY_REPEATS = 3;
/** A word used more often than this starts no search, which keeps the work linear. */
const MAX_REPEATS = 12;
/** A single shared word is matched only if its two phrases share this fraction of their words. */
const RELATED_SHARE = 1 / 3;
const WEIGHTED = /[([{+]|::/;

/** The corresponding parts of two prompts: phrases first, then words. No token is in two matches. */
export class Alignment {
  readonly from: Prompt;
  readonly to: Prompt;
  /** The matches that kept their order, in that order. */
  readonly kept: Match[];
  readonly moved: Match[];
  private readonly matches: Match[] = [];

  constructor(from: string, to: string) {
    [this.from, this.to] = [new Prompt(from), new Prompt(to)];
    this.matchPhrases();
    for (const run of this.sharedRuns()) this.matchRemainingParts(run);
    if (WEIGHTED.test(from) || WEIGHTED.test(to)) this.matchReweightedWords();

    const chain = this.longestOrderedChain(this.matches);
    const inOrder = new Set(chain);
    const outOfOrder = this.matches.filter((match) => !inOrder.has(match));
    const moves = new Set(outOfOrder.filter((match) => this.isMove(match)));
    for (const match of outOfOrder) this.mark(match, moves.has(match));
    this.moved = [...moves].sort(byPosition);
    const edges = this.gapsAround(chain).flatMap((gap) => this.matchEdges(gap));
    this.kept = [...chain, ...edges].sort(byPosition);
  }

  /** What lies before, between and after pairs that are in order. */
  gapsAround(pairs: readonly SpanPair[]): SpanPair[] {
    return [...pairs, runAt(this.from.tokens.length, this.to.tokens.length, 0)].map((next, i) => ({
      from: { start: pairs[i - 1]?.from.end ?? 0, end: next.from.start },
      to: { start: pairs[i - 1]?.to.end ?? 0, end: next.to.start },
    }));
  }

  /** Matches the phrases that both prompts hold, wherever they stand. */
  private matchPhrases(): void {
    const equal = this.groups(exactKey, ({ phrases }) => phrases);
    const candidates: SpanPair[] = [];
    for (const [olds, news] of equal) {
      olds.forEach((from, repeat) => {
        const first = Math.max(0, repeat - NEARBY_REPEATS);
        for (const to of news.slice(first, repeat + NEARBY_REPEATS + 1))
          candidates.push({ from, to });
      });
    }
    for (const pair of this.longestOrderedChain(candidates)) this.add(pair);
    for (const pair of this.pairInOrder(equal)) this.add(pair);

    // Then a flag, tag or term under another value, weight or letter case. Phrases with a word in
    // common are left to be compared word by word.
    for (const pair of this.pairInOrder(this.groups(unweightedKey, ({ phrases }) => phrases))) {
      const words = new Set(this.from.tokensIn(pair.from).map(({ text }) => text));
      if (!this.to.tokensIn(pair.to).some(({ text }) => words.has(text))) this.add(pair, true);
    }
  }

  /** Matches a term with itself under another weight, inside a phrase. */
  private matchReweightedWords(): void {
    const wordsOf = ({ tokens }: Prompt): Span[] =>
      tokens.flatMap(({ kind }, start) => (kind === 'word' ? { start, end: start + 1 } : []));
    for (const pair of this.pairInOrder(this.groups(unweightedKey, wordsOf))) {
      const [old, current] = [this.from.textOf(pair.from), this.to.textOf(pair.to)];
      if (WEIGHTED.test(old + current)) this.add(pair, old !== current);
    }
  }

  private groups(keyOf: typeof exactKey, spansOf: (prompt: Prompt) => Span[]): Group[] {
    const byKey = (prompt: Prompt): Map<string, Span[]> =>
      groupBy(unmatchedOf(prompt, spansOf(prompt)), (span) => keyOf(prompt, span));
    const olds = byKey(this.from);
    if (olds.size === 0) return [];
    const news = byKey(this.to);
    return [...olds].map(([key, spans]) => [spans, (key && news.get(key)) || []]);
  }

  /** In each group, pairs the unmatched spans of the two prompts in their order. */
  private pairInOrder(groups: Group[]): SpanPair[] {
    const pairs: SpanPair[] = [];
    for (const [olds, news] of groups) {
      const others = unmatchedOf(this.to, news);
      unmatchedOf(this.from, olds).forEach((from, repeat) => {
        if (others[repeat]) pairs.push({ from, to: others[repeat] });
      });
    }
    return pairs;
  }

  /** The runs of words that the unmatched phrases share, longest first. */
  private sharedRuns(): SpanPair[] {
    const phrasesOf = ({ from, to }: SpanPair) =>
      [this.from.tokens[from.start]?.phrase, this.to.tokens[to.start]?.phrase] as const;
    const related = groupBy(this.findRuns(), (run) =>
      phrasesOf(run)
        .map((each) => each?.start)
        .join(),
    );
    const ranked = [...related.values()].flatMap((runs) => {
      const shared = runs.reduce((sum, run) => sum + this.from.countWords(run.from), 0);
      return runs.map((run) => {
        const [old, current] = phrasesOf(run);
        const likeness = (2 * shared) / ((old?.words ?? 0) + (current?.words ?? 0));
        const [length, shift] = [
          run.from.end - run.from.start,
          Math.abs(run.to.start - run.from.start),
        ];
        return { run, words: this.from.countWords(run.from), likeness, length, shift };
      });
    });
    return ranked
      .filter(({ words, likeness }) => words > 1 || likeness >= RELATED_SHARE)
      .sort(
        (a, b) =>
          b.words - a.words || b.likeness - a.likeness || b.length - a.length || a.shift - b.shift,
      )
      .map(({ run }) => run);
  }

  private findRuns(): SpanPair[] {
    const { from, to } = this;
    const wordsOf = (prompt: Prompt): number[] =>
      [...prompt.tokens.keys()].filter(
        (at) => prompt.isUnmatched(at) && carriesMeaning(prompt.tokens[at]),
      );
    const places = groupBy(wordsOf(to), (at) => to.tokens[at]?.text);
    const joins = (a: number, b: number): boolean => from.isInsidePhrase(a) && to.isInsidePhrase(b);
    const reachedByShift = new Map<number, number>();
    const runs: SpanPair[] = [];
    for (const a of wordsOf(from)) {
      const others = places.get(from.tokens[a]?.text) ?? [];
      if (others.length > MAX_REPEATS) continue;
      for (const b of others) {
        if (a < (reachedByShift.get(b - a) ?? 0)) continue;
        let [back, on] = [0, 1];
        while (joins(a - back, b - back) && this.canMatch(a - back - 1, b - back - 1)) back++;
        while (joins(a + on, b + on) && this.canMatch(a + on, b + on)) on++;
        reachedByShift.set(b - a, a + on);
        runs.push(runAt(a - back, b - back, back + on));
      }
    }
    return runs;
  }

  /** A longer run may have taken some of this one's words. */
  private matchRemainingParts({ from, to }: SpanPair): void {
    const shift = to.start - from.start;
    for (let start = from.start; start < from.end; start++) {
      let end = start;
      while (end < from.end && this.canMatch(end, end + shift)) end++;
      if (this.from.countWords({ start, end }) > 0)
        this.add(runAt(start, start + shift, end - start));
      start = end;
    }
  }

  /** Function words and punctuation are matched only next to an existing match. */
  private matchEdges({ from, to }: SpanPair): Match[] {
    const room = Math.min(from.end - from.start, to.end - to.start);
    let [head, tail] = [0, 0];
    while (head < room && this.canMatch(from.start + head, to.start + head)) head++;
    while (head + tail < room && this.canMatch(from.end - tail - 1, to.end - tail - 1)) tail++;
    const edges = [runAt(from.start, to.start, head), runAt(from.end - tail, to.end - tail, tail)];
    return edges.filter((edge) => edge.from.end > edge.from.start).map((edge) => this.add(edge));
  }

  /** One or two shared words among new words are a coincidence, and not a move. */
  private isMove({ from, to }: Match): boolean {
    return (
      this.from.countWords(from) > 2 ||
      !(meetsNewWord(this.from, from) || meetsNewWord(this.to, to))
    );
  }

  /** The pairs that keep the most words in order. A tie goes to the chain with more pairs. */
  private longestOrderedChain<Pair extends SpanPair>(pairs: Pair[]): Pair[] {
    return heaviestChain(pairs, ({ from }) => this.from.countWords(from) + 0.1);
  }

  /** Whether two tokens are both unmatched and alike. */
  private canMatch(from: number, to: number): boolean {
    const [old, current] = [this.from.tokens[from], this.to.tokens[to]];
    return old?.isMatched === false && current?.isMatched === false && old.text === current.text;
  }

  private add({ from, to }: SpanPair, revised = false): Match {
    const match = { from, to, revised };
    this.matches.push(match);
    this.mark(match, true);
    return match;
  }

  private mark({ from, to }: SpanPair, isMatched: boolean): void {
    for (const token of this.from.tokensIn(from)) token.isMatched = isMatched;
    for (const token of this.to.tokensIn(to)) token.isMatched = isMatched;
  }
}

function unmatchedOf(prompt: Prompt, spans: Span[]): Span[] {
  return spans.filter(({ start }) => prompt.isUnmatched(start));
}

/** Function words are skipped: in a new "island in the sea", "island" is next to the new "sea". */
function meetsNewWord({ tokens }: Prompt, { start, end }: Span): boolean {
  const isNew = (token: Token | undefined, kind: TokenKind): boolean =>
    token?.kind === kind && !token.isMatched && token.phrase === tokens[start]?.phrase;
  let [before, after] = [start - 1, end];
  while (isNew(tokens[before], 'link')) before--;
  while (isNew(tokens[after], 'link')) after++;
  return isNew(tokens[before], 'word') || isNew(tokens[after], 'word');
}

/** No token holds a line break, so equal wordings have equal tokens. */
function exactKey(prompt: Prompt, phrase: Span): string {
  return prompt
    .tokensIn(phrase)
    .map(({ text }) => text)
    .join('\n');
}

function unweightedKey(prompt: Prompt, phrase: Span): string {
  const [text, kind] = [prompt.textOf(phrase).toLowerCase(), prompt.tokens[phrase.start]?.kind];
  if (kind === 'flag') return text.split(' ', 1).join();
  if (kind === 'tag') return text.split(/[:>]/, 2).join(':');
  return text.replace(/[:)] ?-?[\d.]+|[()[\]{}:+\s-]/g, '');
}
