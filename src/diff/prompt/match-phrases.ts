import { groupBy } from '../../common/group-by.js';
import type { Pair } from './heaviest-chain.js';
import type { Matches, Side } from './matches.js';
import { textOf, tokensOf, type ParsedPrompt, type Span } from './tokens.js';

/** How far, in repeats, a repeated phrase looks for its counterpart. It keeps the work linear. */
const NEARBY_REPEATS = 3;
const WEIGHTED = /[([{+]|::/;

/** Matches the phrases that both prompts hold, wherever they stand. */
export function matchEqualPhrases(matches: Matches): void {
  const groups = groupSpans(matches, wordingOf);
  const candidates: Pair[] = [];
  for (const { from, to } of groups) {
    from.forEach((span, repeat) => {
      const nearby = to.slice(Math.max(0, repeat - NEARBY_REPEATS), repeat + NEARBY_REPEATS + 1);
      for (const other of nearby) candidates.push({ from: span, to: other });
    });
  }
  for (const pair of matches.mostInOrder(candidates)) matches.add(pair);
  for (const pair of groups.flatMap((group) => pairFree(matches, group))) matches.add(pair);
}

/** Matches a flag, tag or term with itself under another value, weight or letter case. */
export function matchRevisedPhrases(matches: Matches): void {
  for (const pair of groupSpans(matches, subjectOf).flatMap((g) => pairFree(matches, g))) {
    // Phrases with a word in common are left to be compared word by word.
    const words = new Set(tokensOf(matches.from.prompt, pair.from).map((token) => token.text));
    if (!tokensOf(matches.to.prompt, pair.to).some((token) => words.has(token.text))) {
      matches.add(pair, true);
    }
  }
}

/** Matches a term with itself under another weight, inside a phrase. */
export function matchReweightedWords(matches: Matches): void {
  const wordsOf = (prompt: ParsedPrompt): Span[] =>
    prompt.tokens.flatMap((token, start) =>
      token.kind === 'word' ? { start, end: start + 1 } : [],
    );
  const [from, to] = [matches.from.prompt, matches.to.prompt];
  if (!WEIGHTED.test(from.text) && !WEIGHTED.test(to.text)) return;
  for (const pair of groupSpans(matches, subjectOf, wordsOf).flatMap((g) => pairFree(matches, g))) {
    const [old, current] = [textOf(from, pair.from), textOf(to, pair.to)];
    if (WEIGHTED.test(old + current)) matches.add(pair, old !== current);
  }
}

interface SpanGroup {
  from: Span[];
  to: Span[];
}

function groupSpans(
  matches: Matches,
  keyOf: (prompt: ParsedPrompt, span: Span) => string,
  spansOf = (prompt: ParsedPrompt): readonly Span[] => prompt.phrases,
): SpanGroup[] {
  const byKey = (side: Side): Map<string, Span[]> =>
    groupBy(freeOf(side, spansOf(side.prompt)), (span) => keyOf(side.prompt, span));
  const others = byKey(matches.to);
  const groups: SpanGroup[] = [];
  for (const [key, from] of byKey(matches.from)) {
    const to = others.get(key);
    if (to && key) groups.push({ from, to });
  }
  return groups;
}

function pairFree(matches: Matches, group: SpanGroup): Pair[] {
  const others = freeOf(matches.to, group.to);
  return freeOf(matches.from, group.from).flatMap((from, repeat) => {
    const to = others[repeat];
    return to ? [{ from, to }] : [];
  });
}

function freeOf(side: Side, spans: readonly Span[]): Span[] {
  return spans.filter((span) => side.isFree(span.start));
}

/** No token holds a line break, so equal wordings have equal tokens. */
function wordingOf(prompt: ParsedPrompt, phrase: Span): string {
  return tokensOf(prompt, phrase)
    .map((token) => token.text)
    .join('\n');
}

function subjectOf(prompt: ParsedPrompt, phrase: Span): string {
  const text = textOf(prompt, phrase).toLowerCase();
  switch (prompt.tokens[phrase.start]?.kind) {
    case 'flag':
      return text.split(' ', 1).join();
    case 'tag':
      return text.split(/[:>]/, 2).join(':');
    default:
      return text.replace(/[:)] ?-?[\d.]+|[()[\]{}:+\s-]/g, '');
  }
}
