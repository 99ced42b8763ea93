// References that name an iteration by its place alone: "3", "latest~2", "the third one", "@final".
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { isEnglish } from '../text/dictionary.js';
import { editsBetween } from '../text/spelling.js';
import type { Position } from './query.js';
import { compileRules } from './word-pattern.js';
import { is, hasRole, joinWords, type Word } from './word.js';

const INDEX = /^(?:iteration|#)?\s*([+-]?\d+)$/;
const LATEST = /^latest(?: ?~ ?(\d+))?$/;
const LABEL = /(?<!\S)(?:@|label:)([^\s@]*?[^\s,.!?])(?=[,.!?]*(?:\s|$))/;
const KEYWORDS = ['latest', 'first', 'latest~<n>', '@current', '@previous', '@<label>'];

/** The forms that programs send, which need no grammar. `text` is folded. */
export function plainPosition(text: string): Position | undefined {
  const index = INDEX.exec(text)?.[1];
  if (index) return { kind: 'index', index: Number(index) || 0, version: false };
  const latest = LATEST.exec(text);
  if (latest) return { kind: 'latest', back: Number(latest[1] ?? 0) };
  return text === 'first' ? { kind: 'first' } : undefined;
}

/** Takes `@final` or `label:final` out of a text, as a label may hold any words: "@pick-up". */
export function splitLabel(text: string): { label?: string; rest: string } {
  const label = LABEL.exec(text)?.[1]?.toLowerCase().normalize();
  return { label, rest: label ? text.replace(LABEL, ' ') : text };
}

export function labelPosition(label: string): Position {
  return label === 'current' || label === 'previous' ? { kind: label } : { kind: 'label', label };
}

/** The ways to name a position. One that is marked true is clear even among chatty words. */
const PLACES = compileRules<[read: (run: Word[]) => Position | undefined, outright: boolean]>([
  [
    'number steps|step|picture|Picture? ago|earlier | (motion | ^) ago number steps|step?',
    [stepsBack, false],
  ],
  ['Order tilde number', [stepsBack, false]],
  ['index+ hyphen? number', [(run) => indexIn(run, true), true]],
  ['(?<!Link Determiner*) [previous|current picture|medium]', [namedPlace, true]],
  ['(?<!Link Determiner*) [previous|current]', [namedPlace, false]],
  ['[Order] (?!.* Verb&done&!request|making|wish)', [counted, false]],
  // In "the one with 3" and "4-up" the number is part of something else.
  ['(?<!Link Determiner* | joiner) [Content] (?!joiner)', [(run) => indexIn(run, false), false]],
]);

/** The position that the words name, if all else that they say is filler. */
export function positionIn(words: Word[], isFiller: (word: Word) => boolean): Position | undefined {
  const said = words.filter(
    (word) =>
      hasRole(word, 'content', 'vague', 'order', 'filter', 'negation') && !is(word, 'index'),
  );
  // "The v2 batch" is no single iteration.
  if (words.some((word, at) => is(word, 'several') && /\d$/.test(words[at - 1]?.text ?? '')))
    return undefined;
  for (const [pattern, [read, outright]] of PLACES) {
    const [run, other] = pattern.findAll(words);
    const position = run && !other ? read(run) : undefined;
    const rest = said.filter((word) => !run?.includes(word));
    if (position && rest.length === 0) return position;
    if (position && outright && rest.every(isFiller)) return { ...position, prefersPrompt: true };
  }
  return undefined;
}

function stepsBack(run: Word[]): Position | undefined {
  const back = Number(run.find((word) => is(word, 'number'))?.value);
  return Number.isInteger(back) ? { kind: 'latest', back } : undefined;
}

function namedPlace([word]: Word[]): Position {
  return { kind: is(word, 'previous') ? 'previous' : 'current' };
}

function counted([word]: Word[]): Position | undefined {
  if (word?.order?.by !== 'index' || word.order.inBatches) return undefined;
  const { from, skip } = word.order;
  // "Final" is as likely to be a label.
  const prefersPrompt = word.text === 'final' || !word.order.sure;
  if (from === 'newest') return { kind: 'latest', back: skip, prefersPrompt };
  return skip === 0
    ? { kind: 'first', prefersPrompt }
    : { kind: 'index', index: skip, version: false, prefersPrompt };
}

function indexIn(run: Word[], isNamed: boolean): Position | undefined {
  const [last, text] = [run.at(-1), joinWords(run)];
  const value = isNamed ? last?.value : /^(?:v|version|iteration)?(\d+)$/.exec(text)?.[1];
  if (!value || value.includes('.')) return undefined;
  const sign = / -\d|^#-/.test(text) ? -1 : 1;
  const version = text.startsWith('v') || run.some((word) => is(word, 'version'));
  return {
    kind: 'index',
    index: sign * Number(value) || 0,
    version,
    prefersPrompt: /^v? ?\d/.test(text),
  };
}

/** A would-be keyword that stands alone is refused, as the contract says. */
export function checkKeyword(text: string, words: Word[]): void {
  const [word] = words;
  const folded = joinWords(words);
  const advice = /^(?:(?:latest|last|first|head) ?[~^].{0,6}|(?:latest|last) ?[-+] ?\d+)$/.test(
    folded,
  )
    ? "'latest~2' (two before the latest)"
    : words.length === 1 && word && !folded.includes(' ')
      ? adviceFor(word)
      : undefined;
  if (advice) throw invalidKeyword(text, advice);
}

export function invalidKeyword(text: string, advice: string): PentimentoError {
  return new PentimentoError(
    'INVALID_KEYWORD',
    `'${text}' is not a keyword. Use ${advice} instead, or write "${text}" with the double quotes to search the prompts for it.`,
    { keywords: KEYWORDS },
  );
}

function adviceFor(word: Word): string | undefined {
  // These are as likely to be words of a prompt, or labels.
  if (['final', 'original'].includes(word.text)) return undefined;
  if (is(word, 'newest')) return "'latest'";
  if (is(word, 'oldest') || (is(word, 'ordinal') && word.value === '1')) return "'first'";
  if (is(word, 'previous', 'before')) return "'@previous'";
  if (is(word, 'current')) return "'@current'";
  if (is(word, 'next', 'ordinal')) return 'an index, counted from 0,';
  const meant = ['latest', 'first', '@previous', '@current'].find(
    (keyword) => editsBetween(word.text, keyword.replace('@', '')) === 1,
  );
  return meant && !isEnglish(word.text) ? `'${meant}'` : undefined;
}
