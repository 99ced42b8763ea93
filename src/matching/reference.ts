import { PentimentoError } from '../common/pentimento.error.js';
import { describe } from './description.js';
import { isEnglish } from './dictionary.js';
import { relationIn, type Relation } from './relation.js';
import { editsBetween } from './spelling.js';
import { fold } from './tokens.js';

export interface TextReference {
  kind: 'text';
  text: string;
  quoted: boolean;
}

export type Position =
  | {
      kind: 'index';
      index: number;
      /** People count versions from 0 or from 1. */ version: boolean;
    }
  | { kind: 'first' | 'current' | 'previous' }
  | { kind: 'latest'; back: number }
  | { kind: 'label'; label: string };

export interface RelativeReference extends Omit<Relation, 'anchor'> {
  kind: 'relative';
  text: string;
  anchor: Position | TextReference;
}

export type Reference = Position | TextReference | RelativeReference;

/** In words: "iteration no. 3", "second to last". */
const LONGEST_NAME = 8;
const QUOTED = /^(?:"(.*)"|“(.*)”|「(.*)」)$/su;
const INDEX = /^(?:(?:#|index|indice|number|numero|num|no\.|nr\.?|n\.?o) ?)*([+-]?\d+)$/;
const VERSION = /\b(?:version|versao)\b|版本|バージョン/;
const LAST_AS_ANCHOR = /^(the |)(?:last|ultim[oa])(?= one$|$)/;
const NUMBERED_PICTURE =
  /^(?:iteration|iteracao|version|versao|image|imagem|picture|迭代|版本|バージョン) ?/;

/** Words that people try for a position, by the reference that does what they mean. */
const WOULD_BE_KEYWORDS: Record<string, string> = {
  "'latest'": `last|newest|recent|most recent|very last|ultim[oa]|mais recente|mais nov[oa]
    |最新|最后|最後|最后一张|最后一个|最新一张|最近`,
  "'first'": `oldest|earliest|initial|1st|primeir[oa]|mais antig[oa]|最初|最早|第一|第一张|第一个`,
  "'@previous'": `previous|prev|before|prior|preceding|anterior|上一张|上一个|前一张|前回`,
  "'@current'": `current|atual|当前|現在`,
  "'latest~1'": `penultimate|second (?:to )?last|next to last|penultim[oa]`,
  'an index, counted from 0,': `next|second|third|fourth|fifth|\\d+(?:st|nd|rd|th)|proxim[oa]|seguinte
    |segund[oa]|terceir[oa]|下一张|下一个`,
  "'latest~2' (two before the latest)": `(?:latest|last|first|head) ?[~^].{0,6}|(?:latest|last) ?[-+] ?\\d+`,
};
const WOULD_BE_PATTERNS = Object.entries(WOULD_BE_KEYWORDS).map(
  ([advice, words]) => [advice, new RegExp(`^(?:${words.replace(/\n\s*/g, '')})$`)] as const,
);

/** Reads a reference by the first rule that fits it. */
export function parseReference(reference: string | number): Reference {
  if (typeof reference === 'number') {
    if (!Number.isInteger(reference)) throw notWhole(reference);
    return { kind: 'index', index: reference, version: false };
  }
  const text = parseText(reference);
  if (text.quoted) return text;

  const relation = relationIn(foldedOf(text));
  if (!relation) return positionOrText(text);
  const anchor = parseText(relation.anchor.replace(LAST_AS_ANCHOR, '$1latest'));
  return {
    ...relation,
    kind: 'relative',
    text: text.text,
    anchor: anchor.quoted ? anchor : positionOrText(anchor),
  };
}

function foldedOf({ text }: TextReference): string {
  return fold(text).replace(/\s+/g, ' ').trim();
}

function positionOrText(text: TextReference): Position | TextReference {
  const folded = foldedOf(text);
  const name = nameIn(folded);
  const position = name === undefined ? undefined : parsePosition(name, folded);
  if (position) return position;
  const advice = name === undefined ? undefined : adviceFor(name);
  if (advice === undefined) return text;
  throw new PentimentoError(
    'INVALID_KEYWORD',
    `'${text.text}' is not a keyword. Use ${advice} instead, or write "${name ?? ''}" with the double quotes to search the prompts for it.`,
    { keywords: ['latest', 'first', 'latest~<n>', '@current', '@previous', '@<label>'] },
  );
}

/** Text to look for in prompts, without the quotes that ask for it to be taken as it stands. */
export function parseText(input: string): TextReference {
  const trimmed = input.trim();
  const inner = QUOTED.exec(trimmed)?.slice(1).join('');
  const text = inner ?? trimmed;
  if (text.trim() === '') {
    throw new PentimentoError(
      'VALIDATION_FAILED',
      'The text is empty. Give some words from a prompt.',
    );
  }
  return { kind: 'text', text, quoted: inner !== undefined };
}

export function notWhole(index: number | string): PentimentoError {
  return new PentimentoError(
    'VALIDATION_FAILED',
    `An index is a whole number, and ${index} is not. To search the prompts for it, write "${index}" with the double quotes.`,
  );
}

/** The reference without its filler, unless it speaks of what a picture holds. */
function nameIn(folded: string): string | undefined {
  // A label may itself be filler, or hold some: "@one", "@pick-up".
  const label = /(?<!\S)@\S*?(?=[,.!?]*(?:\s|$))/.exec(folded)?.[0];
  const { core, ofContent } = describe(label ? folded.replace(label, '@') : folded);
  if (label) return core.length === 1 ? label : undefined;
  if (ofContent || core.length > LONGEST_NAME) return undefined;
  const words = core.map(({ text }) => text);
  return asWritten(words, folded)?.replace(NUMBERED_PICTURE, '');
}

/** The words with the spaces that the text has between them, and a sign that is joined to them. */
function asWritten(words: string[], text: string): string | undefined {
  for (let start = 0; words.length > 0 && start < text.length; start++) {
    const end = endOfRun(words, text, start);
    if (end === undefined) continue;
    const before = /(?<!\S)-$/.test(text.slice(0, start)) ? '-' : '';
    const after = /^[~^]/.exec(text.slice(end))?.[0] ?? '';
    return before + text.slice(start, end) + after;
  }
  return undefined;
}

function endOfRun(words: string[], text: string, start: number): number | undefined {
  let end = start;
  for (const word of words) {
    if (end > start && text[end] === ' ') end++;
    if (!text.startsWith(word, end)) return undefined;
    end += word.length;
  }
  return end;
}

function parsePosition(name: string, folded: string): Position | undefined {
  const index = INDEX.exec(name)?.[1];
  if (index) return { kind: 'index', index: Number(index) || 0, version: VERSION.test(folded) };
  if (/^(?:very )?first$/.test(name)) return { kind: 'first' };
  const latest = /^(?:very )?latest(?: ?~ ?(\d+))?$/.exec(name);
  if (latest) return { kind: 'latest', back: Number(latest[1] ?? 0) };
  if (name === '@current') return { kind: 'current' };
  if (name === '@previous') return { kind: 'previous' };
  return name.startsWith('@') && name !== '@' ? { kind: 'label', label: name.slice(1) } : undefined;
}

function adviceFor(name: string): string | undefined {
  const listed = WOULD_BE_PATTERNS.find(([, pattern]) => pattern.test(name));
  if (listed) return listed[0];
  const meant = ['latest', 'first', '@previous', '@current'].find(
    (keyword) => editsBetween(name, keyword.replace('@', '')) === 1,
  );
  return meant && !isEnglish(name) ? `'${meant}'` : undefined;
}
