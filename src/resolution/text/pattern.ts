import { isSpacedWord } from './tokens.js';
import { WEIGHT } from './weights.js';

/** Tokens to be found in a prompt as they stand. */
export interface Passage {
  tokens: string[];
  weight: number;
  /** Whether it may begin or end inside a word. */
  partial: boolean;
  /** Whether it is no match where the prompt says "no …" of it. */
  affirmed: boolean;
}

export interface QueryWord {
  text: string;
  tokens: string[];
  /** The function words between the word before and this one. */
  gap: string[];
  /** Made by joining two words. That is a guess already, so it is not corrected or completed too. */
  joined?: boolean;
  /** Set on a word that was chosen by its meaning: the others that would do nearly as well. */
  synonyms?: Synonym[];
}

export interface Synonym {
  tokens: string[];
  weight: number;
}

/** Words to be found in a prompt in any form and order. */
export interface WordSet {
  words: QueryWord[];
  weight: number;
}

/** What a prompt must hold. It scores by the passage or word set that suits it best. */
export interface Pattern {
  passages: Passage[];
  wordSets: WordSet[];
  /** A prompt that holds all the words of one of these groups matches no word set. */
  unwanted: QueryWord[][];
}

const MAX_WORDS_TO_JOIN = 4;

/** The pattern of prompts that have some words and lack others. With neither, it fits them all. */
export function patternOf(
  words: QueryWord[],
  unwanted: QueryWord[][],
  hasFillerWords: boolean,
): Pattern {
  if (unwanted.length > 0) {
    // A prompt that says "no fog" is more surely the one without fog than one that is silent on it.
    const denials = words.length === 0 && unwanted.length === 1 ? ['no', 'without'] : [];
    const passages = denials.map((denial) => ({
      tokens: [denial, ...tokensOf(unwanted.flat())],
      weight: WEIGHT.filler,
      partial: false,
      affirmed: false,
    }));
    return { passages, wordSets: wordSetsOf(words, WEIGHT.negation), unwanted };
  }
  const [tokens, weight] = [tokensOf(words), hasFillerWords ? WEIGHT.filler : 1];
  const partial = (!hasFillerWords || !isLetter(tokens)) && !words.some((word) => word.synonyms);
  const passages = words.length > 0 ? [{ tokens, weight, partial, affirmed: true }] : [];
  return { passages, wordSets: wordSetsOf(words, weight), unwanted };
}

export const EVERYTHING = patternOf([], [], false);

/** The pattern of prompts that fit one of these. They all lack the same words. */
export function anyOf(patterns: Pattern[]): Pattern {
  return {
    passages: patterns.flatMap(({ passages }) => passages),
    wordSets: patterns.flatMap(({ wordSets }) => wordSets),
    unwanted: patterns[0]?.unwanted ?? [],
  };
}

/** Without its passages, which would set "the fog" above other ways to say the same. */
export function inAnyForm(pattern: Pattern): Pattern {
  return { ...pattern, passages: [] };
}

export function wordsOf({ wordSets }: Pattern): QueryWord[] {
  return wordSets[0]?.words ?? [];
}

export function hasWords(pattern: Pattern): boolean {
  return pattern.passages.length + wordsOf(pattern).length + pattern.unwanted.length > 0;
}

function tokensOf(words: QueryWord[]): string[] {
  return words.flatMap(({ gap, tokens }, at) => (at === 0 ? tokens : [...gap, ...tokens]));
}

function wordSetsOf(words: QueryWord[], weight: number): WordSet[] {
  const positions = words.length > MAX_WORDS_TO_JOIN ? [] : [...words.keys()];
  const respaced = positions.flatMap((at) => {
    const joined = joinedAt(words, at);
    return joined
      ? { words: words.toSpliced(at, 2, joined), weight: weight * WEIGHT.respaced }
      : [];
  });
  return [{ words, weight }, ...respaced];
}

/** A word and the next, written as one: "light house" or "sci-fi". */
export function joinedAt(words: QueryWord[], position: number): QueryWord | undefined {
  const [first, second] = [words[position], words[position + 1]];
  if (!first || !second?.gap.every((token) => token === '-')) return undefined;
  const areSpelled = [first, second].every(
    ({ tokens, text }) => tokens.length === 1 && isSpacedWord(text),
  );
  if (!areSpelled || (/\d$/.test(first.text) && /^\d/.test(second.text))) return undefined;
  const text = first.text + second.text;
  return { text, tokens: [text], gap: first.gap, joined: true };
}

/** Of a query's passages, the one without a frame, as a piece of longer words. */
export function piecesOf([literal, core = literal]: Passage[]): Passage[] {
  return core ? [{ ...core, partial: core === literal || !isLetter(core.tokens) }] : [];
}

/** "The B one" means the letter, and no word that has it. */
function isLetter(tokens: string[]): boolean {
  return /^[a-z]$/.test(tokens.join());
}
