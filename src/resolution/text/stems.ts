import { LRUCache } from 'lru-cache';
import { stem } from 'porter2';
import { isPunctuation, tokenize } from './tokens.js';

/** Most iterations have the negative prompt of the one before. */
const stemsByText = new LRUCache<string, readonly string[]>({
  maxSize: 200_000,
  sizeCalculation: (_, text) => text.length + 1,
  memoMethod: (text) => [
    ...new Set(
      tokenize(text).flatMap((token) =>
        isPunctuation(token) ? [] : /^[a-z]{1,30}$/.test(token) ? stem(token) : token,
      ),
    ),
  ],
});

/** The distinct words of a note or a negative prompt, in the form that "hand" and "hands" share. */
export const stemsOf = (text: string): readonly string[] => stemsByText.memo(text);
