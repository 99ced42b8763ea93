import { isEnglish } from '../dictionary.js';
import type { Filter } from '../filters.js';
import { isPortugueseWord } from '../inflections.js';
import { FUNCTION_CLASSES, type ListedClass } from '../languages/language.js';
import { lexiconFor, type Lexicon } from '../languages/lexicon.js';
import type { Order } from '../query.js';
import { editsBetween } from '../spelling.js';
import { isPunctuation, isSpelled, isUnspaced, segment, tokenize } from '../tokens.js';

export type WordClass = ListedClass | 'number' | 'ordinal' | 'done' | 'open' | 'filter' | 'order';

/** A word of a reference: one token, or several that only make sense together (直升机, 16:9). */
export interface Word {
  text: string;
  tokens: string[];
  classes: Set<WordClass>;
  /** Whether no space stands before it. */
  attached: boolean;
  /** The value of a number or an ordinal. */
  value?: string;
  /** For words that a rule has made one: the words, and what they mean. */
  parts?: Word[];
  filter?: Filter;
  order?: Order;
}

type Unit = Pick<Word, 'text' | 'tokens' | 'attached'>;

const COMPOUND = /^(?:\d+(?:[.:/]\d+)+|[a-z]&[a-z])$/;
const KATAKANA = /^[\p{sc=Katakana}ー]+$/u;
/** The segmenter takes 有水 for a word, also in "the one that has water". */
const CHINESE_FRAME = /(?<=[有带含])(?=[^的有着]+的(?:[那这图照版]|$))/u;
const MAX_ENTRY_UNITS = 6;
const MAX_REPEATS = 3;
/** The frame words that are known when mistyped. */
const FRAME_WORDS = ['the', 'one', 'with', 'that', 'version', 'picture', 'iteration', 'aquela'];

export function is(word: Word | undefined, ...classes: WordClass[]): boolean {
  return classes.some((name) => word?.classes.has(name));
}

/** Cuts a text into words, and gives each its classes in the text's language. */
export function readWords(text: string): { words: Word[]; lexicon: Lexicon } {
  const pieces = (text.match(/\S+/g) ?? []).map(tokenize);
  const lexicon = lexiconFor(pieces.flat());
  const units = pieces.flatMap((tokens) =>
    unitsOf(tokens, lexicon).map((unit, at) => ({
      text: unit.join(''),
      tokens: unit,
      attached: at > 0,
    })),
  );
  const words: Word[] = [];
  for (let start = 0; start < units.length;) {
    const joined = (length: number): Unit[] => units.slice(start, start + length);
    let length = Math.min(MAX_ENTRY_UNITS, units.length - start);
    while (length > 1 && !lexicon.has(joined(length).flatMap(({ tokens }) => tokens))) length--;
    words.push(wordOf(joined(length), lexicon, units[start + length]));
    start += length;
  }
  for (const [at, word] of words.entries())
    joinSeparableVerb(word, words.slice(at + 2, at + MAX_ENTRY_UNITS + 2), lexicon);
  return { words, lexicon };
}

/** "Took the rug away" is "took away the rug". */
function joinSeparableVerb(verb: Word, later: Word[], lexicon: Lexicon): void {
  const particle = later.find(
    (word, at) =>
      is(word, 'particle', 'trailingNegation', 'preposition') &&
      !is(later[at + 1], 'open', 'determiner') &&
      lexicon.has([verb.text, word.text]),
  );
  const classes = particle ? lexicon.classesOf([verb.text, particle.text]) : [];
  if (!particle || !classes.some((name) => name === 'add' || name === 'remove')) return;
  verb.classes = new Set(['open', ...classes, ...(is(verb, 'done') ? (['done'] as const) : [])]);
  particle.classes = new Set(['particle']);
}

export function textOf(units: Unit[]): string {
  return units.map((unit, at) => (at > 0 && !unit.attached ? ' ' : '') + unit.text).join('');
}

function wordOf(units: Unit[], lexicon: Lexicon, next?: Unit): Word {
  const [text, tokens] = [textOf(units), units.flatMap((unit) => unit.tokens)];
  const attached = units[0]?.attached ?? false;
  const listed = lexicon.classesOf(tokens);
  const classes = new Set<WordClass>(listed.length > 0 ? listed : lexicon.classesOf([meant(text)]));
  if (isPunctuation(text)) {
    classes.add(attached && next?.attached && /^[-_/'.]$/.test(text) ? 'joiner' : 'punctuation');
  }
  if (lexicon.isPast(units[0]?.text ?? '')) classes.add('done');
  if (classes.has('praise')) classes.add('vague');
  const [number, ordinal] = [lexicon.numberOf(text), lexicon.ordinalOf(text)];
  if (number) classes.add('number');
  if (ordinal) classes.add('ordinal');
  if (!FUNCTION_CLASSES.some((name) => classes.has(name))) classes.add('open');
  return { text, tokens, classes, attached, value: number ?? ordinal?.toString() };
}

/** A short frame word may have its letters swapped, and a long one any one slip. */
function meant(word: string): string {
  const letters = (text: string): string => Array.from(text).sort().join('');
  const frame = FRAME_WORDS.find(
    (known) =>
      (known.length > 4 ? known[0] === word[0] : letters(known) === letters(word)) &&
      editsBetween(word, known) === 1,
  );
  return frame && !isEnglish(word) && !isPortugueseWord(word) ? frame : word;
}

function unitsOf(tokens: string[], lexicon: Lexicon): string[][] {
  const units: string[][] = [];
  for (let start = 0, end = 1; start < tokens.length; start = end++) {
    const run = (more = 0): string => tokens.slice(start, end + more).join('');
    if (isUnspaced(run())) {
      while (isUnspaced(tokens[end] ?? '')) end++;
      units.push(...unspacedWords(run(), lexicon).map((word) => Array.from(word)));
    } else {
      while (end + 2 <= tokens.length && COMPOUND.test(run(2))) end += 2;
      units.push(tokens.slice(start, end));
    }
  }
  return units;
}

/** Segments a run. The segmenter cuts foreign names too fine, and joins small words: 就用, 四天. */
function unspacedWords(run: string, lexicon: Lexicon): string[] {
  const isListed = (word: string): boolean =>
    lexicon.has(Array.from(word)) || lexicon.numberOf(word) !== undefined;
  const words: string[] = [];
  for (const word of run.split(CHINESE_FRAME).flatMap(segment)) {
    const cut = isListed(word)
      ? undefined
      : [1, 2].find((at) => isListed(word.slice(0, at)) && isListed(word.slice(at)));
    const last = words.at(-1) ?? '';
    if (cut) words.push(word.slice(0, cut), word.slice(cut));
    else if ([last, word].every((part) => KATAKANA.test(part) && !isListed(part))) {
      words.splice(-1, 1, last + word);
    } else words.push(word);
  }
  return words;
}

/**
 * Tells how many words from `start` on fit a rule, or 0. A rule is a row of classes, as in
 * `number joiner? steps|step`: `?` marks one that may be missing, and `*` one that may repeat.
 */
export function matcherOf(rule: string): (words: Word[], start: number) => number {
  const steps = rule.split(' ').map((step) => ({
    classes: step.replace(/[?*]$/, '').split('|') as WordClass[],
    optional: /[?*]$/.test(step),
    repeats: step.endsWith('*'),
  }));
  const endFrom = (words: Word[], position: number, at: number, repeated = 0): number => {
    const step = steps[position];
    if (!step) return at;
    const skipped = step.optional ? endFrom(words, position + 1, at) : -1;
    if (!is(words[at], ...step.classes)) return skipped;
    const taken =
      step.repeats && repeated < MAX_REPEATS
        ? endFrom(words, position, at + 1, repeated + 1)
        : endFrom(words, position + 1, at + 1);
    return Math.max(skipped, taken);
  };
  return (words, start) => Math.max(0, endFrom(words, 0, start) - start);
}

/** One word in place of several that spell a filter or an order. */
export function merged(parts: Word[], meaning: Pick<Word, 'filter' | 'order'>): Word {
  return {
    text: textOf(parts),
    tokens: parts.flatMap(({ tokens }) => tokens),
    classes: new Set([meaning.filter ? 'filter' : 'order']),
    attached: parts[0]?.attached ?? false,
    parts,
    ...meaning,
  };
}

export function isHyphenated(words: Word[], at: number): boolean {
  const joins = (hyphen?: Word, other?: Word): boolean =>
    hyphen?.text === '-' &&
    is(hyphen, 'joiner') &&
    is(other, 'open') &&
    isSpelled(other?.text ?? '');
  return joins(words[at - 1], words[at - 2]) || joins(words[at + 1], words[at + 2]);
}
