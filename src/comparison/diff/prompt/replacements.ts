import { groupBy } from '../../../platform/collections/group-by.js';
import { byPosition, gapsAround, type Alignment } from './alignment.js';
import { heaviestChain, type SpanPair } from './heaviest-chain.js';
import type { SpanMatch } from './matches.js';
import { isInsidePhrase, spanText, tokensOf, type ParsedPrompt, type TokenSpan } from './tokens.js';
import type { UnmatchedSpans } from './unmatched-spans.js';

/** Among more phrases than this, on either side, none is searched for a respelling. */
const MAX_RESPELLINGS = 12;
const RESPELLING_LIKENESS = 0.6;
/** If up to this many phrases are replaced by as many, each pair is one replacement. */
const MAX_ONE_FOR_ONE = 3;
const NEGATION = /^(?:no|not|without|sem)$/i;

/** Decides which unmatched pieces took each other's place, and takes them out of `from` and `to`. */
export function takeReplacements(
  alignment: Alignment,
  from: UnmatchedSpans,
  to: UnmatchedSpans,
): SpanPair[] {
  const matches = [...alignment.kept, ...alignment.moved];
  const pairs: SpanPair[] = matches.filter((match) => match.revised);
  const take = (a: TokenSpan | undefined, b: TokenSpan | undefined): void => {
    if (!a || !b) return;
    from.take(a);
    to.take(b);
    pairs.push({ from: a, to: b });
  };

  for (const match of matches) take(from.after(match.from), to.after(match.to));
  for (const match of matches) take(from.before(match.from), to.before(match.to));

  for (const gap of gapsAround(alignment.kept, alignment)) {
    if (gap.from.start === gap.from.end || gap.to.start === gap.to.end) continue;
    if (replacesConjunction(alignment, gap)) take(gap.from, gap.to);
    const alike = respellings(alignment, from.wholePhrasesIn(gap.from), to.wholePhrasesIn(gap.to));
    for (const pair of alike) take(pair.from, pair.to);

    const olds = runsByKind(alignment.from.prompt, from.wholePhrasesIn(gap.from));
    const news = runsByKind(alignment.to.prompt, to.wholePhrasesIn(gap.to));
    for (const [kind, runs] of olds) {
      // Different flags are reported as removed and added, never as a replacement.
      if (kind === 'flag') continue;
      runs.forEach((old, i) => {
        const replacement = news.get(kind)?.[i] ?? [];
        if (old.length === replacement.length && old.length <= MAX_ONE_FOR_ONE) {
          for (const [j, phrase] of old.entries()) take(phrase, replacement[j]);
        } else {
          take(enclosingSpan(old), enclosingSpan(replacement));
        }
      });
    }
  }
  for (const match of matches) pairs.push(...takeNegation(alignment, match, from, to));
  return pairs.sort(byPosition);
}

/** Reports an added or removed negation with its phrase, as "fog → no fog". */
function takeNegation(
  alignment: Alignment,
  match: SpanMatch,
  from: UnmatchedSpans,
  to: UnmatchedSpans,
): SpanPair[] {
  const [pieces, side] = to.before(match.to) ? [to, 'to' as const] : [from, 'from' as const];
  const { prompt } = alignment[side];
  const negation = pieces.before(match[side]);
  if (!negation || match.revised || !NEGATION.test(spanText(prompt, negation))) return [];
  pieces.take(negation);
  const { start, end } = match[side];
  let length = 1;
  while (start + length < end && isInsidePhrase(prompt, start + length)) length++;
  const head = (span: TokenSpan): TokenSpan => ({ start: span.start, end: span.start + length });
  const negated = { start: negation.start, end: start + length };
  return [{ from: head(match.from), to: head(match.to), [side]: negated }];
}

/**
 * "and" is otherwise ignored, but its replacement by one word counts: "black and white" → "black or
 * white".
 */
function replacesConjunction(alignment: Alignment, gap: SpanPair): boolean {
  const words = (['from', 'to'] as const).flatMap((side) => {
    const [{ prompt }, { start, end }] = [alignment[side], gap[side]];
    const isLone = end === start + 1 && alignment[side].isUnmatched(start);
    const isInside = isInsidePhrase(prompt, start) && isInsidePhrase(prompt, end);
    return isLone && isInside ? spanText(prompt, gap[side]) : [];
  });
  return words.length === 2 && words.includes('and');
}

function respellings(alignment: Alignment, olds: TokenSpan[], news: TokenSpan[]): SpanPair[] {
  if (Math.max(olds.length, news.length) > MAX_RESPELLINGS) return [];
  const withTrigrams = (
    prompt: ParsedPrompt,
    spans: TokenSpan[],
  ): { span: TokenSpan; grams: Set<string> }[] =>
    spans
      .filter((span) => kindOf(prompt, span) === 'text')
      .map((span) => ({ span, grams: trigramsOf(spanText(prompt, span)) }));
  const others = withTrigrams(alignment.to.prompt, news);
  const candidates = withTrigrams(alignment.from.prompt, olds).flatMap((a) =>
    others.map((b) => {
      const shared = [...a.grams].filter((gram) => b.grams.has(gram)).length;
      return { from: a.span, to: b.span, likeness: (2 * shared) / (a.grams.size + b.grams.size) };
    }),
  );
  return heaviestChain(
    candidates.filter((pair) => pair.likeness >= RESPELLING_LIKENESS),
    (pair) => pair.likeness,
  );
}

function trigramsOf(text: string): Set<string> {
  const padded = `  ${text.toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 2 }, (_, i) => padded.slice(i, i + 3)));
}

function kindOf(prompt: ParsedPrompt, phrase: TokenSpan): string {
  const kind = prompt.tokens[phrase.start]?.kind;
  return kind === 'flag' || kind === 'tag' ? kind : 'text';
}

/** Groups phrases of one kind that have only punctuation between them. */
function runsByKind(prompt: ParsedPrompt, phrases: TokenSpan[]): Map<string, TokenSpan[][]> {
  const byKind = new Map<string, TokenSpan[][]>();
  for (const [kind, spans] of groupBy(phrases, (phrase) => kindOf(prompt, phrase))) {
    const runs: TokenSpan[][] = [];
    spans.forEach((span, i) => {
      const between = tokensOf(prompt, { start: spans[i - 1]?.end ?? span.start, end: span.start });
      const run = between.every((token) => token.kind === 'break') ? runs.at(-1) : undefined;
      if (run) run.push(span);
      else runs.push([span]);
    });
    byKind.set(kind, runs);
  }
  return byKind;
}

function enclosingSpan(spans: TokenSpan[]): TokenSpan | undefined {
  const [first, last] = [spans[0], spans.at(-1)];
  return first && last && { start: first.start, end: last.end };
}
