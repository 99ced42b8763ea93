import { isEnglish } from './dictionary.js';
import { roleOf, type Role } from './filler.js';
import { inPlainWords } from './idioms.js';
import { isPortugueseWord } from './inflections.js';
import { editsBetween } from './spelling.js';
import { isSpelled, isUnspaced, segment, tokenize } from './tokens.js';

/** A word of a reference: one token, or several that only make sense together (直升机, 16:9, b&w). */
export interface ReferenceWord {
  text: string;
  tokens: string[];
  role: Role | undefined;
}

const SPACED_PIECE = /\S+/g;
const COMPOUND = /^(?:\d+(?:[.:/]\d+)+|[a-z]&[a-z])$/;
const KATAKANA = /^[\p{sc=Katakana}ー]+$/u;
/** The segmenter takes 有水 for a word, also in "the one that has water". */
const CHINESE_FRAME = /^(.*?)(没有|带有|含有|有|带|含)(.+)(的)((?:那|这|图|照片|版本).*)$/u;
const LONGEST_FILLER = 6;
/** Filler that is known when mistyped: a short word by swapped letters, a long one by any one slip. */
const SHORT_FRAME_WORDS = ['the', 'one', 'with', 'that'];
const LONG_FRAME_WORDS = ['version', 'picture', 'iteration', 'aquela'];

export function referenceWords(text: string): ReferenceWord[] {
  const words = (inPlainWords(text).match(SPACED_PIECE) ?? []).flatMap((piece) =>
    wordsOfPiece(tokenize(piece)),
  );
  // A lone word is all that there is to go on, so it is never filler.
  const lone = words.length === 1 && isSpelled(words[0] ?? '');
  return words.map((word, position) => ({
    text: word,
    tokens: tokenize(word),
    role: lone
      ? undefined
      : isPortugueseNo(words, position)
        ? 'grammar'
        : (roleOf(word) ?? mistypedRole(word)),
  }));
}

function mistypedRole(word: string): Role | undefined {
  const meant =
    SHORT_FRAME_WORDS.find((filler) => isSwapOf(word, filler)) ??
    LONG_FRAME_WORDS.find((filler) => filler[0] === word[0] && editsBetween(word, filler) === 1);
  return meant && !isEnglish(word) && !isPortugueseWord(word) ? roleOf(meant) : undefined;
}

function isSwapOf(word: string, filler: string): boolean {
  const letters = (text: string): string => Array.from(text).sort().join('');
  return (
    word.length === filler.length &&
    letters(word) === letters(filler) &&
    editsBetween(word, filler) === 1
  );
}

function wordsOfPiece(tokens: string[]): string[] {
  const words: string[] = [];
  for (let start = 0; start < tokens.length;) {
    const rest = tokens.slice(start);
    const unspaced = rest.findIndex((token) => !isUnspaced(token));
    const length = unspaced === 0 ? compoundLength(rest) : unspaced === -1 ? rest.length : unspaced;
    const run = rest.slice(0, length).join('');
    words.push(...(unspaced === 0 ? [run] : wordsOfRun(run)));
    start += length;
  }
  return words;
}

function compoundLength(tokens: string[]): number {
  let length = 1;
  while (length + 2 <= tokens.length && COMPOUND.test(tokens.slice(0, length + 2).join(''))) {
    length += 2;
  }
  return length;
}

/** Segments a run, then rejoins what the segmenter cuts too fine: filler and foreign names. */
function wordsOfRun(run: string): string[] {
  const frame = CHINESE_FRAME.exec(run)?.slice(1);
  const framed = frame && segment(frame[0] ?? '').every((word) => roleOf(word));
  const segments = (framed ? frame : [run]).flatMap(segment);
  const words: string[] = [];
  for (let start = 0; start < segments.length;) {
    let length = Math.min(LONGEST_FILLER, segments.length - start);
    while (length > 1 && !roleOf(segments.slice(start, start + length).join(''))) length--;
    const word = segments.slice(start, start + length).join('');
    const continuesName = !roleOf(word) && KATAKANA.test(word) && KATAKANA.test(words.at(-1) ?? '');
    words.push(continuesName ? `${words.pop() ?? ''}${word}` : word);
    start += length;
  }
  return words;
}

const PORTUGUESE_SIGNS = new Set(
  'aquela aquele com imagem versao foto que uma de da na em tem sem'.split(' '),
);

/** "no" is "in the" in Portuguese: "barco no lago". */
function isPortugueseNo(words: string[], position: number): boolean {
  if (words[position] !== 'no') return false;
  const before = words[position - 1] ?? '';
  return (
    words.some((word) => PORTUGUESE_SIGNS.has(word)) ||
    (!isEnglish(before) && isPortugueseWord(before))
  );
}
