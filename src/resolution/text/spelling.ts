import damerauLevenshtein from 'damerau-levenshtein';
import { WEIGHT } from './weights.js';

/** Only words of letters are corrected: 1984 is no typo of 1985, nor 4k of 8k. */
const CORRECTABLE = /^\p{L}{3,30}$/u;
const KEY_PREFIX = 6;
export const MAX_EDITS = 2;
/** From this length on, a word with the right letters may have them in a worse muddle: daschund. */
const LONG_WORD = 8;

/** Insertions, deletions, substitutions and swaps of neighbours; Infinity for too many to be a slip. */
export function editsBetween(typed: string, word: string): number {
  if (Math.abs(typed.length - word.length) > MAX_EDITS) return Infinity;
  if (lettersApart(lettersOf(typed), lettersOf(word)) > MAX_EDITS) return Infinity;
  if (!CORRECTABLE.test(typed) || !CORRECTABLE.test(word)) return Infinity;
  const { steps } = damerauLevenshtein(typed, word);
  const isMuddled =
    typed.length >= LONG_WORD && typed[0] === word[0] && hasSameLetters(typed, word);
  return steps > MAX_EDITS + Number(isMuddled) ? Infinity : steps;
}

/** The letters of a word as the bits of a number. Several of the less common share a bit. */
export function lettersOf(word: string): number {
  let letters = 0;
  for (let at = 0; at < word.length; at++) letters |= 1 << (word.charCodeAt(at) % 30);
  return letters;
}

/** Each letter that only one of two words has takes an edit, which rules out most words cheaply. */
export function lettersApart(one: number, other: number): number {
  return Math.max(countBits(one & ~other), countBits(other & ~one));
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** How well `word` does as what was meant by `typed`; 0 if that is no believable slip. */
export function typoWeight(typed: string, word: string): number {
  const edits = editsBetween(typed, word);
  const longer = Math.max(typed.length, word.length);
  if (edits === 1) return longer > 3 || hasSameLetters(typed, word) ? WEIGHT.typo : 0;
  if (edits !== 2) return edits === 3 ? WEIGHT.longShot : 0;
  if (longer > KEY_PREFIX) return WEIGHT.twoTypos;
  return longer === KEY_PREFIX && typed[0] === word[0] ? WEIGHT.longShot : 0;
}

export function hasSameLetters(one: string, other: string): boolean {
  const letters = (word: string): string => [...new Set(word)].sort().join('');
  return letters(one) === letters(other);
}

/**
 * Keys that a word shares with its misspellings: what is left of its first six letters after
 * deleting some (the symmetric-delete method). Four are kept, or one fewer than a short word has.
 */
export function spellingKeys(word: string): string[] {
  if (!CORRECTABLE.test(word)) return [];
  const prefix = word.slice(0, KEY_PREFIX);
  const once = deletionsOf(prefix);
  if (prefix.length === KEY_PREFIX) return [...new Set(once.flatMap(deletionsOf))];
  return [...new Set(prefix.length === KEY_PREFIX - 1 ? once : [prefix, ...once])];
}

function deletionsOf(text: string): string[] {
  return Array.from({ length: text.length }, (_, at) => text.slice(0, at) + text.slice(at + 1));
}
