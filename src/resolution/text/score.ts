import { isEnglish } from './dictionary.js';
import { isPortugueseWord } from './inflections.js';
import { wordsOf, type Passage, type Pattern, type QueryWord, type WordSet } from './pattern.js';
import { PromptText, type Span } from './prompt-text.js';
import { hasSameLetters } from './spelling.js';
import { BEST_LOOSE_SCORE, roundScore, WEIGHT } from './weights.js';
import { formsOf } from './word-forms.js';

/**
 * From 1, for the text itself as whole words, down to 0 for no match. This alone decides what
 * matches.
 */
export function scorePrompt(pattern: Pattern, text: PromptText): number {
  const best = bestPassageScore(text, pattern);
  if (best > BEST_LOOSE_SCORE) return roundScore(best);
  const holds = (word: QueryWord): boolean => bestSpans(text, word).length > 0;
  if (pattern.unwanted.some((group) => group.every(holds))) return 0;
  const loose = pattern.wordSets.map((set) => wordSetScore(text, set));
  return roundScore(Math.min(BEST_LOOSE_SCORE, Math.max(best, ...loose)));
}

function bestPassageScore(text: PromptText, { passages }: Pattern): number {
  return Math.max(0, ...passages.map((passage) => passageScore(text, passage)));
}

function passageScore(text: PromptText, { tokens, weight, partial, affirmed }: Passage): number {
  return text
    .find(tokens, partial)
    .filter((span) => !affirmed || !text.denies(span))
    .reduce((best, span) => Math.max(best, weight * span.weight), 0);
}

function wordSetScore(text: PromptText, { words, weight }: WordSet): number {
  let product = weight;
  let order: number = WEIGHT.together;
  let previous: Span[] | undefined;
  for (const word of words) {
    const spans = bestSpans(text, word);
    if (!spans[0]) return 0;
    product *= spans[0].weight;
    if (previous) order = Math.min(order, orderWeight(text, previous, word.gap, spans));
    previous = spans;
  }
  return product * order;
}

/** The places where the prompt has the word in the best form that it has it in. */
function bestSpans(text: PromptText, word: QueryWord): Span[] {
  const forms = formsOf(word);
  const spans: Span[] = [];
  for (const form of forms.known) {
    for (const { start, end, weight } of text.find(form.tokens)) {
      spans.push({ start, end, weight: weight * form.weight });
    }
  }
  for (const [start, token] of forms.mayBeMisspelled ? text.tokens.entries() : []) {
    const weight = forms.guess(token);
    if (weight > 0) spans.push({ start, end: start + 1, weight });
  }
  const affirmed = spans.filter((span) => !text.denied.has(span.start));
  const best = affirmed.reduce((most, span) => Math.max(most, span.weight), 0);
  return affirmed.filter((span) => span.weight === best);
}

function orderWeight(text: PromptText, first: Span[], gap: string[], second: Span[]): number {
  const startsOf = (spans: Span[]): Set<number> => new Set(spans.map((span) => span.start));
  const [firstStarts, secondStarts] = [startsOf(first), startsOf(second)];
  const together = first.some(
    ({ end }) =>
      secondStarts.has(end + gap.length) &&
      gap.every((token, at) => text.tokens[end + at] === token),
  );
  if (together) return WEIGHT.together;
  const leadsTo = (spans: Span[], starts: Set<number>): boolean =>
    spans.some(({ end }) => text.followers(end - 1).some((position) => starts.has(position)));
  return leadsTo(first, secondStarts) || leadsTo(second, firstStarts) ? WEIGHT.near : WEIGHT.apart;
}

/** Whether a text has a quality and a thing, but the quality only in clauses about something else. */
export function belongsElsewhere(quality: QueryWord, thing: QueryWord, text: PromptText): boolean {
  const has = (part: PromptText, word: QueryWord): boolean => bestSpans(part, word).length > 0;
  const clauses = clausesOf(text.tokens.join(' '))
    .map((clause) => PromptText.of(clause))
    .filter((clause) => has(clause, quality));
  const isOfOther = (clause: PromptText): boolean =>
    clause.tokens.length > 1 && !has(clause, thing);
  return has(text, thing) && clauses.length > 0 && clauses.every(isOfOther);
}

/** The parts of a text between its commas and stops, without weights, tags and flags. */
export function clausesOf(text: string): string[] {
  const plain = text.replace(/<[^<>]{0,200}>|: ?\d[\d. ]{0,8}(?=[)\]])|(?<!\S)--\w+/g, ',');
  return plain
    .split(/[,;:|()[\]{}\n，。]|[.!?](?!\S)/)
    .map((clause) => clause.trim())
    .filter(Boolean);
}

export interface NearMiss {
  typed: string;
  found: string;
  /** Whether it can hardly be anything else. */
  sure: boolean;
}

/** A real word is sure to be an abbreviation only if it is this long, and lacks this much. */
const ABBREVIATION = { letters: 5, lacking: 3 };

/** The words of a pattern that a prompt has only misspelled, or inside longer ones. */
export function nearMisses(pattern: Pattern, text: PromptText): NearMiss[] {
  const holds = (word: QueryWord): boolean =>
    formsOf(word).known.some(({ tokens }) => text.find(tokens).length > 0);
  if (pattern.wordSets.some(({ words }) => words.every(holds))) return [];
  const last = pattern.passages[0]?.tokens.slice(-1) ?? [];
  const pieces = last.map((token) => ({ text: token, tokens: [token], gap: [] }));
  return (pattern.wordSets.length > 0 ? wordsOf(pattern) : pieces).flatMap((word) => {
    if (holds(word)) return [];
    const typed = word.text;
    const guessed = text.tokens[bestSpans(text, word)[0]?.start ?? -1];
    const found = guessed ?? text.tokens.find((token) => token.includes(typed));
    return found ? { typed, found, sure: isSure(typed, found) } : [];
  });
}

/** "Bear" may not mean "beard", nor "manet" "monet": each is a word or a name of its own. */
function isSure(typed: string, found: string): boolean {
  const isWord = (word: string): boolean => isEnglish(word) || isPortugueseWord(word);
  if (!found.startsWith(typed)) return isWord(found) || hasSameLetters(typed, found);
  const rest = found.slice(typed.length);
  const isCutShort = typed.length >= ABBREVIATION.letters && rest.length >= ABBREVIATION.lacking;
  return !isWord(typed) || (isCutShort && !isEnglish(rest));
}
