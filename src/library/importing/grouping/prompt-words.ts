import { stem } from 'porter2';
import { Numbering } from './sparse-vector.js';
import {
  FUNCTION_WORDS,
  INDEFINITE_ARTICLES,
  INSTRUCTION_OPENERS,
  OBJECT_OPENERS,
  POLITE_OPENERS,
  REMARK_WORDS,
  STYLE_WORDS,
} from './vocabulary.js';

/** A prompt says what it is about long before this. */
const MAX_PROMPT_CHARACTERS = 1000;
const SUBJECT_WORDS = 6;
const MAX_REMARK_WORDS = 15;

/** LoRA tags, weights, links and Midjourney's options. */
const SYNTAX = /<[^<>]*>|:\s*[\d.]+|https?:\/\/\S+|\s--\p{L}.*|\bBREAK\b|["']\w+["']\s*:/gsu;
const PHRASE_END = /[,;:|\n!?，。、；：！？]|\.(?!\d)/;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’]\p{L}+)?/gu;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const SEGMENTER = new Intl.Segmenter('und', { granularity: 'word' });

export interface PromptWord {
  /** As written. */
  text: string;
  /** The same for all its forms. */
  term: number;
  kind: 'subject' | 'style' | 'function';
}

const termOf = (lowerCase: string): string =>
  stem(lowerCase.normalize('NFKD').replace(/[\u0300-\u036f]|['’]s$/g, ''));

const STYLE_TERMS = new Set(STYLE_WORDS.map(termOf));

/** Cuts prompts into phrases of words. A folder repeats its words, so each is looked up once. */
export class PromptParser {
  private readonly words = new Map<string, PromptWord>();
  private readonly terms = new Numbering();

  phrasesOf(prompt: string): PromptWord[][] {
    return prompt
      .slice(0, MAX_PROMPT_CHARACTERS)
      .normalize()
      .replace(SYNTAX, ',')
      .split(PHRASE_END)
      .map((phrase) => splitWords(phrase).map((text) => this.wordOf(text)))
      .filter((phrase) => phrase.length > 0);
  }

  private wordOf(text: string): PromptWord {
    let word = this.words.get(text);
    if (!word) {
      const lowerCase = text.toLowerCase();
      const term = termOf(lowerCase);
      word = { text, term: this.terms.of(term), kind: kindOf(lowerCase, term) };
      this.words.set(text, word);
    }
    return word;
  }
}

/** "Make the sky darker" changes a picture; "make a poster" asks for a new one. */
export function isInstruction(phrases: readonly PromptWord[][]): boolean {
  const words = phrases.flat().map(({ text }) => text.toLowerCase());
  if (words.length <= MAX_REMARK_WORDS && words.some((word) => REMARK_WORDS.has(word))) return true;
  const [verb = '', next = ''] = words.slice(words.findIndex((word) => !POLITE_OPENERS.has(word)));
  const asksForNew = /^(make|paint|give|faça|haz)$/.test(verb) && INDEFINITE_ARTICLES.has(next);
  return INSTRUCTION_OPENERS.has(verb) && !asksForNew;
}

/** Any verb may open an instruction, as in "lose the hat". But so may a name: "Bramble the badger". */
export function mayBeInstruction(phrases: readonly PromptWord[][]): boolean {
  const words = phrases.flat();
  const [verb, next] = phrases[0] ?? [];
  if (verb?.kind !== 'subject' || verb.text.endsWith('ing')) return false;
  return words.length <= MAX_REMARK_WORDS && OBJECT_OPENERS.has(next?.text.toLowerCase() ?? '');
}

/** The first few words that are not about style: what the picture shows. */
export function subjectOf(phrases: readonly PromptWord[][]): number[] {
  return phrases
    .flatMap((phrase) => (isAboutStyle(phrase) ? [] : withoutMediumPrefix(phrase)))
    .filter(({ kind }) => kind === 'subject')
    .slice(0, SUBJECT_WORDS)
    .map(({ term }) => term);
}

/** Whether a whole phrase describes style: "shot on kodak portra", "earthy palette", "by Mucha". */
export function isAboutStyle(phrase: readonly PromptWord[]): boolean {
  const opening = phrase[0]?.text.toLowerCase() ?? '';
  if (/^(by|no)$/.test(opening)) return true;
  const count = (kind: PromptWord['kind']): number =>
    phrase.filter((word) => word.kind === kind).length;
  return withoutMediumPrefix(phrase) === phrase && count('style') > 0 && count('subject') <= 3;
}

/** "A product photo of a white shoe" gives "a white shoe". */
export function withoutMediumPrefix(phrase: readonly PromptWord[]): readonly PromptWord[] {
  const of = phrase.findIndex(
    ({ text }, at) => /^(of|de)$/i.test(text) && phrase[at - 1]?.kind === 'style',
  );
  const isArtist = /^(style|estilo)$/i.test(phrase[of - 1]?.text ?? '');
  return of === -1 || isArtist ? phrase : phrase.slice(of + 1);
}

export function joinWords(words: readonly PromptWord[]): string {
  const isUnspaced = (word?: PromptWord): boolean => UNSPACED_SCRIPT.test(word?.text ?? '');
  return words
    .map((word, at) => (isUnspaced(word) && isUnspaced(words[at - 1]) ? '' : ' ') + word.text)
    .join('')
    .trim();
}

function splitWords(phrase: string): string[] {
  const runs = phrase.match(WORD) ?? [];
  if (!UNSPACED_SCRIPT.test(phrase)) return runs;
  return runs.flatMap((run) => [...SEGMENTER.segment(run)].map(({ segment }) => segment));
}

function kindOf(lowerCase: string, term: string): PromptWord['kind'] {
  if (FUNCTION_WORDS.has(lowerCase) || /^[a-z]$/.test(lowerCase)) return 'function';
  // `8k`, `35mm`, `1girl`, `3d`.
  return STYLE_TERMS.has(term) || /^\d/.test(term) ? 'style' : 'subject';
}
