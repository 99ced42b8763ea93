// The stored index depends on this file: a change needs a migration that rebuilds it.
import { crc32 } from 'node:zlib';
import { spellingKeys } from '../spelling.js';

/** A question about the words in use: which is a text, resembles it, or holds it at some place. */
export interface Lookup {
  relation: 'is' | 'resembles' | 'starts' | 'ends' | 'holds';
  text: string;
}

/**
 * The words found, or undefined when there are too many to be worth listing. `starts` and `ends`
 * leave out the text itself, and `holds` the words that start with it.
 */
export type LookupAnswer = string[] | undefined;

/** The keys under which a word is filed: its trigrams and its spelling keys. None is negative. */
export function keysOfWord(word: string): number[] {
  return [...new Set([...trigramKeys(`^${word}$`), ...resemblanceKeys(word)])];
}

/** A word that resembles the text has one of these keys; a word that holds it has them all. */
export function keysOfLookup({ relation, text }: Lookup): number[] {
  if (relation === 'is') return [];
  if (relation === 'resembles') return resemblanceKeys(text);
  return trigramKeys({ starts: `^${text}`, ends: `${text}$`, holds: text }[relation]);
}

function resemblanceKeys(word: string): number[] {
  return spellingKeys(word).map((key) => keyOf(`~${key}`));
}

function trigramKeys(text: string): number[] {
  const characters = Array.from(text);
  return characters.slice(2).map((_, at) => keyOf(characters.slice(at, at + 3).join('')));
}

function keyOf(text: string): number {
  return crc32(text) >>> 1;
}
