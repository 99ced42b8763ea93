import { LRUCache } from 'lru-cache';
import { isEnglish } from './dictionary.js';
import { fold } from './tokens.js';

const EXTENSION = /\.(?:safetensors|ckpt|pth?|bin|gguf|sft|png|jpe?g|webp|avif|gif)$/i;
const PART_EDGE = /[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u;
const MIN_FRAGMENT_LENGTH = 4;

/** Each reference with an unknown word is held against all of a session's names. */
const partsByName = new LRUCache<string, readonly string[]>({ max: 2000, memoMethod: splitName });

/** The parts of a name, without its folder and extension: "loras/inkWash_v2.pt" is ink, wash, v, 2. */
export const partsOfName = (name: string): readonly string[] => partsByName.memo(name);

/** One spelling for the name of a setting: "clipSkip" and "Clip skip" are both `clip_skip`. */
export const settingName = (key: string): string => splitWords(key).join('_');

const splitWords = (text: string): string[] => text.split(PART_EDGE).map(fold).filter(Boolean);

function splitName(name: string): string[] {
  return splitWords(name.replace(/^.*[\\/](?=.)/s, '').replace(EXTENSION, ''));
}

/** Whether some text is in a name, whatever the case and the signs between its parts. */
export function isInName(text: string, name: string): boolean {
  return partsOfName(name).join('').includes(partsOfName(text).join(''));
}

/**
 * Whether a word stands for a name where nothing says that it is one. It must start a part, and an
 * ordinary word must end one too, so that "shape" is not DreamShaper.
 */
export function standsForName(word: string, name: string): boolean {
  const [parts, said] = [partsOfName(name), partsOfName(word).join('')];
  if (said.length < 2 || /^\d+$/.test(said) || !parts.join('').includes(said)) return false;
  return parts.some((_, start) => {
    const rest = parts.slice(start);
    if (!rest.join('').startsWith(said)) return false;
    const endsPart = rest.some((__, last) => rest.slice(0, last + 1).join('') === said);
    return (
      endsPart ||
      (said.length >= MIN_FRAGMENT_LENGTH && ((start === 0 && said.length > 6) || !isEnglish(word)))
    );
  });
}
