import { groupBy } from '../../../platform/collections/group-by.js';
import type { SpanPair } from './heaviest-chain.js';
import type { MatchSet, PromptSide } from './matches.js';
import { spanText, tokensOf, type ParsedPrompt, type TokenSpan } from './tokens.js';

/** The nth use of a phrase is only paired with uses this close to n, which keeps the work linear. */
const NEARBY_REPEATS = 3;
const WEIGHTED = /[([{+]|::/;

/** Matches the phrases that both prompts hold, wherever they stand. */
export function matchEqualPhrases(matches: MatchSet): void {
  const groups = groupSpans(matches, exactKey);
  const candidates: SpanPair[] = [];
  for (const { from, to } of groups) {
    from.forEach((span, repeat) => {
      const nearby = to.slice(Math.max(0, repeat - NEARBY_REPEATS), repeat + NEARBY_REPEATS + 1);
      for (const other of nearby) candidates.push({ from: span, to: other });
    });
  }
  for (const pair of matches.longestOrderedChain(candidates)) matches.add(pair);
  for (const pair of pairUnmatched(matches, groups)) matches.add(pair);
}

/** Matches a flag, tag or term with itself under another value, weight or letter case. */
export function matchRevisedPhrases(matches: MatchSet): void {
  for (const pair of pairUnmatched(matches, groupSpans(matches, unweightedKey))) {
    // Phrases with a word in common are left to be compared word by word.
    const words = new Set(tokensOf(matches.from.prompt, pair.from).map((token) => token.text));
    if (!tokensOf(matches.to.prompt, pair.to).some((token) => words.has(token.text))) {
      matches.add(pair, true);
    }
  }
}

/** Matches a term with itself under another weight, inside a phrase. */
export function matchReweightedWords(matches: MatchSet): void {
  const wordsOf = (prompt: ParsedPrompt): TokenSpan[] =>
    prompt.tokens.flatMap((token, start) =>
      token.kind === 'word' ? { start, end: start + 1 } : [],
    );
  const [from, to] = [matches.from.prompt, matches.to.prompt];
  if (!WEIGHTED.test(from.text) && !WEIGHTED.test(to.text)) return;
  for (const pair of pairUnmatched(matches, groupSpans(matches, unweightedKey, wordsOf))) {
    const [old, current] = [spanText(from, pair.from), spanText(to, pair.to)];
    if (WEIGHTED.test(old + current)) matches.add(pair, old !== current);
  }
}

interface SpanGroup {
  from: TokenSpan[];
  to: TokenSpan[];
}

function groupSpans(
  matches: MatchSet,
  keyOf: (prompt: ParsedPrompt, span: TokenSpan) => string,
  spansOf = (prompt: ParsedPrompt): readonly TokenSpan[] => prompt.phrases,
): SpanGroup[] {
  const byKey = (side: PromptSide): Map<string, TokenSpan[]> =>
    groupBy(unmatchedOf(side, spansOf(side.prompt)), (span) => keyOf(side.prompt, span));
  const others = byKey(matches.to);
  const groups: SpanGroup[] = [];
  for (const [key, from] of byKey(matches.from)) {
    const to = others.get(key);
    if (to && key) groups.push({ from, to });
  }
  return groups;
}

/** In each group, pairs the unmatched spans of the two prompts in their order. */
function pairUnmatched(matches: MatchSet, groups: SpanGroup[]): SpanPair[] {
  return groups.flatMap((group) => {
    const others = unmatchedOf(matches.to, group.to);
    return unmatchedOf(matches.from, group.from).flatMap((from, repeat) => {
      const to = others[repeat];
      return to ? [{ from, to }] : [];
    });
  });
}

function unmatchedOf(side: PromptSide, spans: readonly TokenSpan[]): TokenSpan[] {
  return spans.filter((span) => side.isUnmatched(span.start));
}

/** No token holds a line break, so equal wordings have equal tokens. */
function exactKey(prompt: ParsedPrompt, phrase: TokenSpan): string {
  return tokensOf(prompt, phrase)
    .map((token) => token.text)
    .join('\n');
}

function unweightedKey(prompt: ParsedPrompt, phrase: TokenSpan): string {
  const text = spanText(prompt, phrase).toLowerCase();
  switch (prompt.tokens[phrase.start]?.kind) {
    case 'flag':
      return text.split(' ', 1).join();
    case 'tag':
      return text.split(/[:>]/, 2).join(':');
    default:
      return text.replace(/[:)] ?-?[\d.]+|[()[\]{}:+\s-]/g, '');
  }
}
