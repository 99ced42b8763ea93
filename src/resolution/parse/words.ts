import { FUNCTION_CLASSES } from '../languages/language.js';
import { HAN_ENTRIES, lexiconFor, type Lexicon } from '../languages/lexicon.js';
import { isEnglish } from '../text/dictionary.js';
import { isPortugueseWord } from '../text/inflections.js';
import { editsBetween, hasSameLetters } from '../text/spelling.js';
import { isPunctuation, isUnspaced, segment, tokenize } from '../text/tokens.js';
import { is, joinWords, mergeWords, type Word, type WordClass } from './word.js';

type Unit = Pick<Word, 'text' | 'tokens' | 'attached'>;

const COMPOUND = /^(?:\d+(?:[.:/]\d+)+|\d,\d|[a-z]&[a-z])$/;
const KATAKANA = /^[\p{sc=Katakana}ー]+$/u;
/** The segmenter takes 有水 for a word, also in "the one that has water". */
const CHINESE_FRAME = /(?<=[有带含])(?=[^的有着]+的(?:[那这图照版]|$))/u;
const MAX_ENTRY_UNITS = 6;
/** The frame words that are known when mistyped. */
const FRAME_WORDS = ['the', 'one', 'with', 'that', 'version', 'picture', 'iteration', 'aquela'];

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
  const keys = units.map(({ tokens }) => tokens.join(' '));
  for (let start = 0; start < units.length;) {
    let length = Math.min(MAX_ENTRY_UNITS, units.length - start);
    while (length > 1 && !lexicon.has(keys.slice(start, start + length))) length--;
    words.push(wordOf(units.slice(start, start + length), lexicon, units[start + length]));
    joinFraction(words);
    start += length;
  }
  for (const [at, word] of words.entries()) {
    // "Cut the scarf" takes it away, but "cut a window" brings one.
    if (is(word, 'eitherWay') && is(words[at + 1], 'indefinite', 'number'))
      word.classes.add('add').delete('remove');
    joinSeparableVerb(word, words.slice(at + 2, at + MAX_ENTRY_UNITS + 2), lexicon);
  }
  return { words, lexicon };
}

/** Makes one number of the last words, if they are such as "seven and a half" or "two point five". */
function joinFraction(words: Word[]): void {
  const isHalf = is(words.at(-1), 'half');
  const run = words.slice(isHalf ? -2 : -3);
  const [whole, point, tenths] = run;
  const fraction = isHalf ? '5' : is(point, 'point') && is(tenths, 'number') && tenths?.value;
  if (fraction && whole?.value) mergeWords(words, run, { value: `${whole.value}.${fraction}` });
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
  if (particle && classes.includes('origin'))
    Object.assign(particle, { classes: new Set(classes), role: 'preposition' });
  if (!particle || !classes.some((name) => name === 'add' || name === 'remove')) return;
  verb.classes = new Set(['open', ...classes, ...(is(verb, 'done') ? (['done'] as const) : [])]);
  verb.role = 'content';
  Object.assign(particle, { classes: new Set(['particle']), role: 'particle' });
}

function wordOf(units: Unit[], lexicon: Lexicon, next?: Unit): Word {
  const [text, tokens] = [joinWords(units), units.flatMap((unit) => unit.tokens)];
  const attached = units[0]?.attached ?? false;
  const classes = new Set<WordClass>(
    lexicon.classesOf(lexicon.has(tokens) ? tokens : tokenize(meant(text))),
  );
  const joins = attached && next?.attached && /^[-_/'.]$/.test(text);
  if (isPunctuation(text)) classes.add(joins ? 'joiner' : 'punctuation');
  const [number, ordinal] = [lexicon.numberOf(text), lexicon.ordinalOf(text)];
  const functional = FUNCTION_CLASSES.find((name) => classes.has(name));
  const derived = {
    number,
    ordinal,
    open: !functional,
    unspaced: isUnspaced(text),
    english: lexicon.language.code === 'en',
    clauseEnd: classes.has('but') || (classes.has('punctuation') && !classes.has('bracket')),
  };
  for (const [name, holds] of Object.entries(derived)) if (holds) classes.add(name as WordClass);
  const role = functional ?? (classes.has('vague') || classes.has('praise') ? 'vague' : 'content');
  return { text, tokens, gap: [], classes, role, attached, value: number ?? ordinal?.toString() };
}

/** A short frame word may have its letters swapped or doubled, and a long one any one slip. */
function meant(word: string): string {
  const frame = FRAME_WORDS.find(
    (known) =>
      Math.abs(known.length - word.length) <= 1 &&
      (known.length > 4 ? known[0] === word[0] : hasSameLetters(known, word)) &&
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
  const pieces = run.split(CHINESE_FRAME).flatMap((piece) => piece.split(HAN_ENTRIES));
  for (const word of pieces.flatMap((piece) => (isListed(piece) ? piece : segment(piece)))) {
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
