import { stem } from 'porter2';
import type { JsonObject } from '../../../platform/text/json.js';
import {
  FOREIGN_WORDS,
  FUNCTION_WORDS,
  INSTRUCTION_OPENERS,
  OBJECT_OPENERS,
  STYLE_WORDS,
} from './vocabulary.js';

/** A prompt says what it is about long before this. */
const MAX_PROMPT_CHARACTERS = 1000;
const [MAX_INSTRUCTION_WORDS, MAX_REMARK_WORDS] = [15, 9];
/** An English prompt may have a few foreign words, such as "café". */
const MAX_FOREIGN_SHARE = 0.15;

/** LoRA tags, weights, links and Midjourney's options. */
const SYNTAX = /<[^<>]*>|:\s*[\d.]+|https?:\/\/\S+|\s--\p{L}.*|\bBREAK\b|["']\w+["']\s*:/gsu;
const PHRASE_END = /[,;:|\n!?，。、；：！？]|\.(?!\d)/;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’]\p{L}+)?/gu;
const MAKING_VERB = /^(make|paint|give|faça|haz)$/;
const NEW_THING = /^(an?|me|uma?|una?)$/i;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const SEGMENTER = new Intl.Segmenter('und', { granularity: 'word' });

export interface Word {
  /** As written. */
  text: string;
  /** The same for all its forms. */
  term: string;
  kind: 'subject' | 'style' | 'function';
}

const termOf = (lowerCase: string): string =>
  stem(lowerCase.normalize('NFKD').replace(/[\u0300-\u036f]|['’]s$/g, ''));

const STYLE_TERMS = new Set(STYLE_WORDS.map(termOf));

/** Cuts a prompt into phrases of words. A folder repeats its words, so `known` keeps each once. */
export function parsePhrases(prompt: string, known: Map<string, Word>): Word[][] {
  const wordOf = (text: string): Word => {
    const word = known.get(text) ?? readWord(text);
    known.set(text, word);
    return word;
  };
  const text = prompt.slice(0, MAX_PROMPT_CHARACTERS).normalize().replace(SYNTAX, ',');
  const phrases = text.split(PHRASE_END).map((phrase) => splitWords(phrase).map(wordOf));
  return phrases.filter((phrase) => phrase.length > 0).map(withoutMedium);
}

/** "Make the sky darker" changes a picture; "make a poster" asks for a new one. */
export function isInstruction([phrase = []]: Word[][]): boolean {
  const [verb = '', next = ''] = phrase.map(({ text }) => text.toLowerCase());
  return INSTRUCTION_OPENERS.has(verb) && !(MAKING_VERB.test(verb) && NEW_THING.test(next));
}

/**
 * Any verb may open an instruction, as in "lose the hat". Chat models, which record no seed, are
 * also given short remarks such as "warmer light".
 */
export function mayBeInstruction(phrases: Word[][], { seed, model }: JsonObject): boolean {
  const [first, next] = phrases[0] ?? [];
  const { length } = phrases.flat();
  if (first?.kind === 'subject' && OBJECT_OPENERS.has(next?.text.toLowerCase() ?? '')) {
    return length <= MAX_INSTRUCTION_WORDS;
  }
  const isChat = model !== undefined && seed === undefined;
  return isChat && length <= MAX_REMARK_WORDS && !NEW_THING.test(first?.text ?? '');
}

/** "Shot on kodak portra", "earthy palette" or "by Mucha". */
export function isAboutStyle(phrase: Word[]): boolean {
  const isJargon = phrase.length <= 4 && phrase.some(({ kind }) => kind === 'style');
  return isJargon || phrase[0]?.text.toLowerCase() === 'by';
}

/** The default model knows only English, and finds all prompts of another language alike. */
export function isEnglish(words: Word[]): boolean {
  const foreign = words.filter(
    ({ text }) => FOREIGN_WORDS.has(text.toLowerCase()) || /[^\p{ASCII}’]/u.test(text),
  );
  return foreign.length < MAX_FOREIGN_SHARE * words.length;
}

export function joinWords(words: Word[]): string {
  const isUnspaced = (word?: Word): boolean => UNSPACED_SCRIPT.test(word?.text ?? '');
  return words
    .map((word, at) => (isUnspaced(word) && isUnspaced(words[at - 1]) ? '' : ' ') + word.text)
    .join('')
    .trim();
}

/** "Make a product photo of a white shoe" gives "a white shoe". */
function withoutMedium(phrase: Word[]): Word[] {
  const of = phrase.findIndex(
    ({ text }, at) => /^(of|de)$/i.test(text) && phrase[at - 1]?.kind === 'style',
  );
  return /^(style|estilo)$/i.test(phrase[of - 1]?.text ?? '') ? phrase : phrase.slice(of + 1);
}

function splitWords(phrase: string): string[] {
  const runs = phrase.match(WORD) ?? [];
  if (!UNSPACED_SCRIPT.test(phrase)) return runs;
  return runs.flatMap((run) => [...SEGMENTER.segment(run)].map(({ segment }) => segment));
}

function readWord(text: string): Word {
  const lowerCase = text.toLowerCase();
  const term = termOf(lowerCase);
  if (FUNCTION_WORDS.has(lowerCase) || /^[a-z]$/.test(term))
    return { text, term, kind: 'function' };
  // `8k`, `35mm`, `1girl`, `3d`.
  return { text, term, kind: STYLE_TERMS.has(term) || /^\d/.test(term) ? 'style' : 'subject' };
}
