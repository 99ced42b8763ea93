import type { Pair } from './heaviest-chain.js';
import { matchEqualPhrases, matchRevisedPhrases, matchReweightedWords } from './match-phrases.js';
import { matchWords } from './match-words.js';
import { Matches, runAt, type Match, type Side } from './matches.js';
import { countWords, parsePrompt, type Span, type TokenKind } from './tokens.js';

export interface Alignment {
  from: Side;
  to: Side;
  /** The matches that kept their order, in that order. */
  kept: Match[];
  moved: Match[];
}

/** Works out which parts of two prompts answer to each other: phrases first, then words. */
export function alignPrompts(from: string, to: string): Alignment {
  const matches = new Matches(parsePrompt(from), parsePrompt(to));
  matchEqualPhrases(matches);
  matchRevisedPhrases(matches);
  matchWords(matches);
  matchReweightedWords(matches);

  const chain = matches.mostInOrder([...matches.all]);
  const inOrder = new Set(chain);
  const strays = [...matches.all].filter((match) => !inOrder.has(match));
  for (const match of strays.filter((stray) => !isMove(matches, stray))) matches.drop(match);

  const edges = gapsAround(chain, matches).flatMap((gap) => matchEdges(matches, gap));
  return {
    from: matches.from,
    to: matches.to,
    kept: [...chain, ...edges].sort(byPosition),
    moved: strays.filter((match) => matches.all.has(match)).sort(byPosition),
  };
}

/** What lies before, between and after pairs that are in order. */
export function gapsAround(pairs: readonly Pair[], sides: Pick<Alignment, 'from' | 'to'>): Pair[] {
  const end = runAt(sides.from.prompt.tokens.length, sides.to.prompt.tokens.length, 0);
  return [...pairs, end].map((next, i) => ({
    from: { start: pairs[i - 1]?.from.end ?? 0, end: next.from.start },
    to: { start: pairs[i - 1]?.to.end ?? 0, end: next.to.start },
  }));
}

export function byPosition(a: Pair, b: Pair): number {
  return a.from.start - b.from.start || a.to.start - b.to.start;
}

/** A word or two that turn up elsewhere amid other new words were not moved there. */
function isMove(matches: Matches, match: Match): boolean {
  return (
    countWords(matches.from.prompt, match.from) > 2 ||
    (standsClear(matches.from, match.from) && standsClear(matches.to, match.to))
  );
}

function standsClear(side: Side, span: Span): boolean {
  const { tokens } = side.prompt;
  const phrase = tokens[span.start]?.phrase;
  const isNew = (position: number, kind: TokenKind): boolean =>
    side.isFree(position) && tokens[position]?.kind === kind && tokens[position].phrase === phrase;
  // Small words do not part them: the "island" of a new "island in the sea" is amid new words.
  const meetsNewWord = (position: number, step: number): boolean => {
    while (isNew(position, 'link')) position += step;
    return isNew(position, 'word');
  };
  return !meetsNewWord(span.start - 1, -1) && !meetsNewWord(span.end, 1);
}

/** Small words and punctuation match only here, where they adjoin something that did. */
function matchEdges(matches: Matches, { from, to }: Pair): Match[] {
  const room = Math.min(from.end - from.start, to.end - to.start);
  let [head, tail] = [0, 0];
  while (head < room && matches.canMatch(from.start + head, to.start + head)) head++;
  while (head + tail < room && matches.canMatch(from.end - tail - 1, to.end - tail - 1)) tail++;
  const edges: Match[] = [];
  if (head > 0) edges.push(matches.add(runAt(from.start, to.start, head)));
  if (tail > 0) edges.push(matches.add(runAt(from.end - tail, to.end - tail, tail)));
  return edges;
}
