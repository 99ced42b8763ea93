// References that name an iteration by its place alone: "3", "latest~2", "the third one", "@final".
import { PentimentoError } from '../../common/pentimento.error.js';
import { isEnglish } from '../dictionary.js';
import type { Order, Position } from '../query.js';
import { editsBetween } from '../spelling.js';
import { isUnspaced } from '../tokens.js';
import { describing } from './phrases.js';
import { plays, type Placed } from './roles.js';
import { is, matcherOf, merged, textOf, type Word } from './words.js';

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
  const label = LABEL.exec(text)?.[1]?.toLowerCase();
  return { label, rest: label ? text.replace(LABEL, ' ') : text };
}

export function labelPosition(label: string): Position {
  return label === 'current' || label === 'previous' ? { kind: label } : { kind: 'label', label };
}

const ORDINALS = [
  'ordinal fromEnd?',
  'ordinal joiner? from|to joiner? determiner? fromEnd',
  'fromEnd? nth number',
  'number nth',
  'oldest|newest|penultimate|earlier',
  // "The older of the two".
  'oldest|newest|earlier link determiner number',
].map(matcherOf);

/** The words, with the first that counts among the matches made an order: "the second fog one". */
export function withOrdinal(words: Word[]): Word[] {
  for (let at = 0; at < words.length; at++) {
    const parts = words.slice(
      at,
      at + Math.max(...ORDINALS.map((lengthAt) => lengthAt(words, at))),
    );
    const [before, after] = [words.slice(0, at), words.slice(at + parts.length)];
    if (parts.length === 0 || !counts(parts, before, after)) continue;
    const namesPicture =
      is(parts[1], 'link') || after.some((word) => is(word, 'picture')) || !is(after[0], 'open');
    const sure = namesPicture || isUnspaced(textOf(parts)) || is(before.at(-1), 'speaker');
    const order = { ...countOf(parts), said: parts.map((part) => describing(part)), sure };
    return [...before, merged(parts, { order: { by: 'index', ...order } }), ...after];
  }
  return words;
}

/** Not so in "the one with the first light", "at first" or "the one we made earlier". */
function counts(parts: Word[], before: Word[], after: Word[]): boolean {
  const last = before.findLast((word) => word.text !== 'very');
  const isObject = is(before.at(-2), 'link') && before.some((word) => is(word, 'picture'));
  if (is(parts[0], 'earlier')) return is(last, 'but', 'determiner') && !isObject;
  if (isUnspaced(textOf(parts)) || parts[0]?.text.includes(' ')) return true;
  if (after.some((word, at) => at < 2 && is(word, 'add', 'remove', 'change'))) return true;
  if (is(last, 'determiner', 'possessive')) return !isObject;
  const endsThere = after.length === 0 && (!last || is(last, 'before', 'after'));
  return (
    endsThere ||
    (!is(last, 'open', 'preposition') &&
      after.slice(0, last ? 1 : 3).some((word) => is(word, 'picture', 'medium')))
  );
}

function countOf(parts: Word[]): Pick<Extract<Order, { by: 'index' }>, 'from' | 'skip'> {
  const count = is(parts[1], 'link')
    ? undefined
    : parts.find((part) => is(part, 'ordinal', 'number'))?.value;
  const fromEnd = parts.some((part) => is(part, 'fromEnd', 'newest', 'penultimate', 'earlier'));
  const skip = count ? Math.max(0, Number(count) - 1) : +is(parts[0], 'penultimate', 'earlier');
  return { from: fromEnd ? 'newest' : 'oldest', skip };
}

const NAMED_POSITIONS = ['index index* number', 'previous|current picture|medium'].map(matcherOf);
const DISTANCES = ['number steps|step|picture ago', 'motion ago number steps|step?'].map(matcherOf);

/** The position that some words name, if they say nothing else. */
export function positionIn(words: Placed[]): Position | undefined {
  const said = words.filter((word) =>
    plays(word, 'content', 'vague', 'order', 'filter', 'negation'),
  );
  const distance = words.flatMap((_, at) =>
    DISTANCES.flatMap((lengthAt) => words.slice(at, at + lengthAt(words, at))),
  );
  const back = Number(distance.find((word) => is(word, 'number'))?.value);
  if (Number.isInteger(back) && said.every((word) => distance.includes(word)))
    return { kind: 'latest', back };
  const named = said.filter((word) => !is(word, 'index'));
  const [only] = named;
  const tilde = LATEST.exec(textOf(said))?.[1];
  if (tilde) return { kind: 'latest', back: Number(tilde) };
  if (!only || named.length > 1) return undefined;
  const lead = words.slice(0, words.indexOf(only));
  if (only.order?.by === 'index') {
    // Alone it may be a prompt's word, and "final" is as likely to be a label.
    return { ...ordinalPosition(only.order), yields: words.length === 1 || only.text === 'final' };
  }
  if (
    plays(
      lead.findLast((word) => !plays(word, 'determiner')),
      'link',
    )
  )
    return undefined;
  if (is(only, 'previous', 'current'))
    return { kind: is(only, 'previous') ? 'previous' : 'current' };

  const [, prefix, digits] = /^(v|version|iteration)?(\d+)$/.exec(only.text) ?? [];
  const isNamed = Boolean(prefix) || lead.some((word) => is(word, 'index'));
  const value = digits ?? (isNamed && is(only, 'number') ? only.value : undefined);
  // In "all/1" and "4-up" the number is part of something else.
  const isJoined = words.some((word) => word.role === 'joiner' && /^[-/_]$/.test(word.text));
  if (value === undefined || (isJoined && !isNamed)) return undefined;
  const sign =
    only.attached && lead.at(-1)?.text === '-' && !is(lead.at(-2), 'picture', 'open') ? -1 : 1;
  const version = prefix?.startsWith('v') === true || lead.some((word) => is(word, 'version'));
  const yields = !isNamed || prefix === 'v' || lead.at(-1)?.text === 'v';
  return { kind: 'index', index: sign * Number(value) || 0, version, yields };
}

function ordinalPosition({ from, skip }: Extract<Order, { by: 'index' }>): Position {
  if (from === 'newest') return { kind: 'latest', back: skip };
  return skip === 0 ? { kind: 'first' } : { kind: 'index', index: skip, version: false };
}

/** The position that one part of some talk names outright: "use iteration 3 as the base". */
export function positionInTalk(words: Placed[]): Position | undefined {
  const starts = words.flatMap((word, at) =>
    is(word, 'index', 'previous', 'current') && !is(words[at - 1], 'index') ? at : [],
  );
  const found = starts.flatMap((start) => {
    const length = Math.max(...NAMED_POSITIONS.map((lengthAt) => lengthAt(words, start)));
    return (length > 0 && positionIn(words.slice(start, start + length))) || [];
  });
  return found.length === 1 && found[0] ? { ...found[0], yields: true } : undefined;
}

/** A would-be keyword that stands alone is refused, as the contract says. */
export function checkKeyword(text: string, words: Word[]): void {
  const [word] = words;
  const folded = textOf(words);
  const advice = /^(?:(?:latest|last|first|head) ?[~^].{0,6}|(?:latest|last) ?[-+] ?\d+)$/.test(
    folded,
  )
    ? "'latest~2' (two before the latest)"
    : words.length === 1 && word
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
