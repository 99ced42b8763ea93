// The index stores these keys, so a change to them needs a new `INDEX_VERSION`.
import { crc32 } from 'node:zlib';
import type { Lookup } from '../corpus/corpus.js';
import { spellingKeys } from '../text/spelling.js';

/** The keys under which a word is filed: its runs of two and three letters, and its spelling keys. */
export function keysOfWord(word: string): number[] {
  return [...new Set([...gramKeys(word, 2), ...gramKeys(`^${word}`, 3), ...resemblanceKeys(word)])];
}

/** A word that resembles the text has one of these keys; a word that holds it has them all. */
export function keysOfLookup({ relation, text }: Lookup): number[] {
  if (relation === 'is') return [];
  if (relation === 'resembles') return resemblanceKeys(text);
  const trigrams = gramKeys(relation === 'starts' ? `^${text}` : text, 3);
  return trigrams.length > 0 ? trigrams : gramKeys(text, 2);
}

function resemblanceKeys(word: string): number[] {
  return spellingKeys(word).map((key) => keyOf(`~${key}`));
}

function gramKeys(text: string, size: number): number[] {
  const characters = Array.from(text);
  return characters.slice(size - 1).map((_, at) => keyOf(characters.slice(at, at + size).join('')));
}

function keyOf(text: string): number {
  return crc32(text) >>> 1;
}
