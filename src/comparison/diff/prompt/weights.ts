import { groupBy } from '../../../platform/collections/group-by.js';
import type { WeightChangeDto } from '../../dto/prompt-diff.dto.js';

interface Term {
  text: string;
  weight: number;
}

/** What a pair of brackets multiplies by, in AUTOMATIC1111 (round, square) and NovelAI (curly). */
const BRACKETS = new Map([
  ['(', { closer: ')', factor: 1.1 }],
  ['[', { closer: ']', factor: 1 / 1.1 }],
  ['{', { closer: '}', factor: 1.05 }],
]);
/** What each sign after a term multiplies by, in InvokeAI. */
const [PLUS, MINUS] = [1.1, 0.9];
/** These two bound the work on a prompt made of nothing but brackets. */
const MAX_NESTING = 16;
const MAX_SEARCHES = 200;

const NUMBER = String.raw`-?(?:\d{1,6}(?:\.\d{1,9})?|\.\d{1,9})`;
const SIGNS = String.raw`(?:\+{1,9}|-{1,9})(?=[\s,.;)]|$)`;
const SYNTAX = new RegExp(
  [
    String.raw`\\.`,
    String.raw`<(?<tag>[a-zA-Z]{1,20}:[^:<>\n]{1,200})(?::(?<strength>${NUMBER})[^<>\n]{0,200})?>`,
    // A bracket before a quotation mark belongs to JSON.
    String.raw`(?<opener>\(|[\[{](?![\s\[{]{0,40}"))`,
    String.raw`(?:: ?(?<inner>${NUMBER}) ?)?(?<closer>[)\]}])(?<outer>\d(?:\.\d{1,9})?|${SIGNS})?`,
    String.raw`::(?<section>${NUMBER})?`,
    String.raw`(?<=[\p{L}\p{N}])(?<signs>${SIGNS})`,
    String.raw`[,;|"\n，、。]|\.(?!\d)`,
  ].join('|'),
  'gu',
);
const MAY_HOLD_WEIGHTS = /[([{<+]|::|\S-(?:[\s,.;]|$)/;

/** The terms that both prompts hold, but with different weights. Plain text weighs 1. */
export function diffWeights(from: string, to: string): WeightChangeDto[] {
  if (!MAY_HOLD_WEIGHTS.test(from) && !MAY_HOLD_WEIGHTS.test(to)) return [];
  const [olds, news] = [termsOf(from), termsOf(to)];
  let searches = 0;
  // A term such as "fog" may appear in the other prompt only within a longer one: "thick fog".
  const weightsIn = (terms: Map<string, Term[]>, key: string, others: Term[] = []): number[] => {
    const exact = terms.get(key);
    if (exact) return exact.map((term) => term.weight);
    if (others.every((term) => term.weight === 1) || searches++ >= MAX_SEARCHES) return [];
    const pattern = wholeWords(key);
    const host = [...terms.keys()].find((text) => text.includes(key) && pattern.test(text));
    return host === undefined ? [] : weightsIn(terms, host);
  };

  return [...new Set([...olds.keys(), ...news.keys()])].flatMap((key) => {
    const before = weightsIn(olds, key, news.get(key));
    const after = weightsIn(news, key, olds.get(key));
    const term = (news.get(key) ?? olds.get(key))?.[0]?.text ?? key;
    const gained = subtractWeights(after, before);
    return subtractWeights(before, after).flatMap((weight, i) => {
      const changed = gained[i];
      return changed === undefined ? [] : [{ term, from: weight, to: changed }];
    });
  });
}

/** The term of a text such as `(Thick fog:1.3)`, in lower case. */
export function soleWeightedTerm(text: string): string | undefined {
  if (!MAY_HOLD_WEIGHTS.test(text)) return undefined;
  const [term, other] = termsOf(text).keys();
  return other === undefined ? term : undefined;
}

function termsOf(prompt: string): Map<string, Term[]> {
  const terms: Term[] = [];
  const open: { closer: string; factor: number; firstTerm: number }[] = [];
  const append = (text: string, weight = 1): void => {
    if (text.trim()) terms.push({ text: text.trim().replace(/\s+/g, ' '), weight });
  };

  let offset = 0;
  for (const match of prompt.matchAll(SYNTAX)) {
    if (match[0].startsWith('\\')) continue;
    const { tag, strength, opener, inner, closer, outer, section, signs } = match.groups ?? {};
    const text = prompt.slice(offset, match.index);
    offset = match.index + match[0].length;

    const lastWord = signs ? text.lastIndexOf(' ') + 1 : text.length;
    append(text.slice(0, lastWord), Number(section ?? 1));
    if (signs) append(text.slice(lastWord), factorOf(signs));
    if (tag) append(tag, Number(strength ?? 1));

    const bracket = BRACKETS.get(opener ?? '');
    if (bracket && open.length < MAX_NESTING) open.push({ ...bracket, firstTerm: terms.length });
    const group = closer && open.at(-1)?.closer === closer ? open.pop() : undefined;
    // The number in [cat:dog:0.5] is a step to switch at, not a weight.
    if (group && (closer === ')' || inner === undefined)) {
      const written = inner ?? outer;
      const factor = written === undefined ? group.factor : factorOf(written);
      for (const term of terms.slice(group.firstTerm)) term.weight *= factor;
    }
  }
  append(prompt.slice(offset));

  for (const term of terms) term.weight = Number(term.weight.toFixed(3));
  return groupBy(terms, (term) => term.text.toLowerCase());
}

function factorOf(written: string): number {
  if (/\d/.test(written)) return Number(written);
  return (written.startsWith('+') ? PLUS : MINUS) ** written.length;
}

function wholeWords(text: string): RegExp {
  return new RegExp(`(?<![a-z0-9:])${text.replace(/[^\w\s]/g, '\\$&')}(?![a-z0-9])`);
}

function subtractWeights(weights: number[], others: number[]): number[] {
  const left = groupBy(others, (weight) => weight);
  return weights.filter((weight) => left.get(weight)?.pop() === undefined);
}
