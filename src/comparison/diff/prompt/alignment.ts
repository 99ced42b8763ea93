import type { SpanPair } from './heaviest-chain.js';
import { matchEqualPhrases, matchRevisedPhrases, matchReweightedWords } from './match-phrases.js';
import { matchWords } from './match-words.js';
import { MatchSet, runAt, type PromptSide, type SpanMatch } from './matches.js';
import { countWords, parsePrompt, type TokenKind, type TokenSpan } from './tokens.js';

export interface Alignment {
  from: PromptSide;
  to: PromptSide;
  /** The matches that kept their order, in that order. */
  kept: SpanMatch[];
  moved: SpanMatch[];
}

/** Matches the corresponding parts of two prompts: phrases first, then words. */
export function alignPrompts(from: string, to: string): Alignment {
  const matches = new MatchSet(parsePrompt(from), parsePrompt(to));
  matchEqualPhrases(matches);
  matchRevisedPhrases(matches);
  matchWords(matches);
  matchReweightedWords(matches);

  const chain = matches.longestOrderedChain([...matches.all]);
  const inOrder = new Set(chain);
  const outOfOrder = [...matches.all].filter((match) => !inOrder.has(match));
  for (const match of outOfOrder.filter((candidate) => !isMove(matches, candidate)))
    matches.drop(match);

  const edges = gapsAround(chain, matches).flatMap((gap) => matchEdges(matches, gap));
  return {
    from: matches.from,
    to: matches.to,
    kept: [...chain, ...edges].sort(byPosition),
    moved: outOfOrder.filter((match) => matches.all.has(match)).sort(byPosition),
  };
}

/** What lies before, between and after pairs that are in order. */
export function gapsAround(
  pairs: readonly SpanPair[],
  sides: Pick<Alignment, 'from' | 'to'>,
): SpanPair[] {
  const end = runAt(sides.from.prompt.tokens.length, sides.to.prompt.tokens.length, 0);
  return [...pairs, end].map((next, i) => ({
    from: { start: pairs[i - 1]?.from.end ?? 0, end: next.from.start },
    to: { start: pairs[i - 1]?.to.end ?? 0, end: next.to.start },
  }));
}

export function byPosition(a: SpanPair, b: SpanPair): number {
  return a.from.start - b.from.start || a.to.start - b.to.start;
}

/** One or two shared words among new words are a coincidence, and not a move. */
function isMove(matches: MatchSet, match: SpanMatch): boolean {
  return (
    countWords(matches.from.prompt, match.from) > 2 ||
    (isApartFromNewWords(matches.from, match.from) && isApartFromNewWords(matches.to, match.to))
  );
}

function isApartFromNewWords(side: PromptSide, span: TokenSpan): boolean {
  const { tokens } = side.prompt;
  const phrase = tokens[span.start]?.phrase;
  const isNew = (position: number, kind: TokenKind): boolean =>
    side.isUnmatched(position) &&
    tokens[position]?.kind === kind &&
    tokens[position].phrase === phrase;
  // Function words are skipped: in a new "island in the sea", "island" is next to the new "sea".
  const meetsNewWord = (position: number, step: number): boolean => {
    while (isNew(position, 'link')) position += step;
    return isNew(position, 'word');
  };
  return !meetsNewWord(span.start - 1, -1) && !meetsNewWord(span.end, 1);
}

/** Function words and punctuation are matched only next to an existing match. */
function matchEdges(matches: MatchSet, { from, to }: SpanPair): SpanMatch[] {
  const room = Math.min(from.end - from.start, to.end - to.start);
  let [head, tail] = [0, 0];
  while (head < room && matches.canMatch(from.start + head, to.start + head)) head++;
  while (head + tail < room && matches.canMatch(from.end - tail - 1, to.end - tail - 1)) tail++;
  const edges: SpanMatch[] = [];
  if (head > 0) edges.push(matches.add(runAt(from.start, to.start, head)));
  if (tail > 0) edges.push(matches.add(runAt(from.end - tail, to.end - tail, tail)));
  return edges;
}
