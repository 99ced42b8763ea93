import type { Alignment, Match } from './alignment.js';
import { heaviestChain } from './heaviest-chain.js';
import { byPosition, type Prompt, type Span, type SpanPair } from './prompt.js';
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
  const take = (a: Span | undefined, b: Span | undefined): void => {
    if (!a || !b) return;
    from.take(a);
    to.take(b);
    pairs.push({ from: a, to: b });
  };

  for (const match of matches) take(from.after(match.from), to.after(match.to));
  for (const match of matches) take(from.before(match.from), to.before(match.to));

  for (const gap of alignment.gapsAround(alignment.kept)) {
    if (gap.from.start === gap.from.end || gap.to.start === gap.to.end) continue;
    if (replacesConjunction(alignment, gap)) take(gap.from, gap.to);
    const alike = respellings(alignment, from.wholePhrasesIn(gap.from), to.wholePhrasesIn(gap.to));
    for (const pair of alike) take(pair.from, pair.to);

    const olds = runsByKind(alignment.from, from.wholePhrasesIn(gap.from));
    const news = runsByKind(alignment.to, to.wholePhrasesIn(gap.to));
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
  match: Match,
  from: UnmatchedSpans,
  to: UnmatchedSpans,
): SpanPair[] {
  const [pieces, side] = to.before(match.to) ? [to, 'to' as const] : [from, 'from' as const];
  const prompt = alignment[side];
  const negation = pieces.before(match[side]);
  if (!negation || match.revised || !NEGATION.test(prompt.textOf(negation))) return [];
  pieces.take(negation);
  const { start, end } = match[side];
  let length = 1;
  while (start + length < end && prompt.isInsidePhrase(start + length)) length++;
  const head = (span: Span): Span => ({ start: span.start, end: span.start + length });
  const negated = { start: negation.start, end: start + length };
  return [{ from: head(match.from), to: head(match.to), [side]: negated }];
}

/**
 * "and" is otherwise ignored, but its replacement by one word counts: "black and white" → "black or
 * white".
 */
function replacesConjunction(alignment: Alignment, gap: SpanPair): boolean {
  const words = (['from', 'to'] as const).flatMap((side) => {
    const [prompt, { start, end }] = [alignment[side], gap[side]];
    const isLone = end === start + 1 && prompt.isUnmatched(start);
    const isInside = prompt.isInsidePhrase(start) && prompt.isInsidePhrase(end);
    return isLone && isInside ? prompt.textOf(gap[side]) : [];
  });
  return words.length === 2 && words.includes('and');
}

function respellings(alignment: Alignment, olds: Span[], news: Span[]): SpanPair[] {
  if ([olds, news].some(({ length }) => length === 0 || length > MAX_RESPELLINGS)) return [];
  const textsOf = (prompt: Prompt, spans: Span[]) =>
    spans
      .filter((span) => kindOf(prompt, span) === 'text')
      .map((span) => ({ span, grams: trigramsOf(prompt.textOf(span)) }));
  const others = textsOf(alignment.to, news);
  const candidates = textsOf(alignment.from, olds).flatMap((a) =>
    others.map((b) => {
      const shared = [...a.grams].filter((gram) => b.grams.has(gram)).length;
      return { from: a.span, to: b.span, likeness: (2 * shared) / (a.grams.size + b.grams.size) };
    }),
  );
  const alike = candidates.filter(({ likeness }) => likeness >= RESPELLING_LIKENESS);
  return heaviestChain(alike, ({ likeness }) => likeness);
}

function trigramsOf(text: string): Set<string> {
  const padded = `  ${text.toLowerCase()} `;
  const grams = new Set<string>();
  for (let at = 3; at <= padded.length; at++) grams.add(padded.slice(at - 3, at));
  return grams;
}

function kindOf(prompt: Prompt, phrase: Span): string {
  const kind = prompt.tokens[phrase.start]?.kind;
  return kind === 'flag' || kind === 'tag' ? kind : 'text';
}

/** Groups phrases of one kind that have only punctuation between them. */
function runsByKind(prompt: Prompt, phrases: Span[]): Map<string, Span[][]> {
  const byKind = new Map<string, Span[][]>();
  for (const phrase of phrases) {
    const runs = byKind.get(kindOf(prompt, phrase)) ?? [];
    const last = runs.at(-1)?.at(-1);
    const between = last && prompt.tokensIn({ start: last.end, end: phrase.start });
    if (between?.every(({ kind }) => kind === 'break')) runs.at(-1)?.push(phrase);
    else runs.push([phrase]);
    byKind.set(kindOf(prompt, phrase), runs);
  }
  return byKind;
}

function enclosingSpan(spans: Span[]): Span | undefined {
  const [first, last] = [spans[0], spans.at(-1)];
  return first && last && { start: first.start, end: last.end };
}
