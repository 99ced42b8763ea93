import { LRUCache } from 'lru-cache';
import { isEnglish } from './dictionary.js';
import { derivativesOf, inflectionsOf, isPortugueseWord, possibleBasesOf } from './inflections.js';
import type { QueryWord } from './pattern.js';
import { MAX_EDITS, typoWeight } from './spelling.js';
import { isSpacedWord, tokenize } from './tokens.js';
import { variantsOf } from './variants.js';
import { WEIGHT } from './weights.js';

/** Tokens that can stand for a word of the query, and how well. */
export interface Form {
  tokens: string[];
  weight: number;
}

const MAX_COMPOUND_LENGTH = 24;
/** Parts of compounds that the dictionary lacks as words. */
const WORD_PARTS = new Set('sci fi cyber bio neo multi'.split(' '));
/**
 * Many slips of English are Portuguese words (abiss, profissional). Shorter than this, the
 * Portuguese is far likelier: gato is not "gate".
 */
const MIN_AMBIGUOUS_LENGTH = 5;
/** The same, where the other word is in both languages: nucular is "nuclear", carro not "cargo". */
const MIN_LENGTH_IN_BOTH = 6;

/** A query asks for a word's forms several times, and the next query often for the same word's. */
const otherFormsOf = new LRUCache<string, Form[]>({ max: 2000, memoMethod: otherForms });

/** All that can stand for one word of a query. Making it consults the dictionaries. */
class WordForms {
  /** The forms that follow from the word alone: itself, its inflections, and itself in two words. */
  readonly known: Form[];
  /** Whether it may be a slip or an abbreviation. A dictionary word is taken at its word. */
  readonly mayBeMisspelled: boolean;
  private readonly text: string;
  private readonly portuguese: boolean;
  /** The prompts that one query scores share most of their words. */
  private readonly guesses = new Map<string, number>();

  constructor({ text, tokens, joined, synonyms }: QueryWord) {
    const spelled = tokens.length === 1 && isSpacedWord(text);
    const foreign =
      spelled && !joined && !synonyms && /^\p{L}{3,}$/u.test(text) && !isEnglish(text);
    this.text = text;
    this.portuguese = foreign && isPortugueseWord(text);
    this.mayBeMisspelled = foreign && (!this.portuguese || text.length >= MIN_AMBIGUOUS_LENGTH);
    this.known = [
      { tokens, weight: WEIGHT.whole },
      ...variantsOf(text).map((form) => ({ tokens: tokenize(form), weight: WEIGHT.respaced })),
      ...(spelled ? otherFormsOf.memo(text) : []),
      ...(synonyms ?? []),
    ];
  }

  /** How well a prompt's word completes or corrects this one; 0 if it does neither. */
  guess(word: string): number {
    if (!this.mayBeMisspelled || word === this.text) return 0;
    if (word.length < this.text.length - MAX_EDITS) return 0;
    const weight = this.guesses.get(word) ?? this.weigh(word);
    this.guesses.set(word, weight);
    return weight;
  }

  private weigh(word: string): number {
    const typo = typoWeight(this.text, word);
    if (this.portuguese) return typo > 0 && this.maySlipFrom(word) ? WEIGHT.longShot : 0;
    if (!word.startsWith(this.text)) return typo;
    return word.length === this.text.length + 1 ? WEIGHT.nearlyWhole : WEIGHT.start;
  }

  /** Whether this word, though Portuguese, may be a slip of an English one. */
  private maySlipFrom(word: string): boolean {
    return !isPortugueseWord(word) || (isEnglish(word) && this.text.length >= MIN_LENGTH_IN_BOTH);
  }
}

const formsByWord = new WeakMap<QueryWord, WordForms>();

export function formsOf(word: QueryWord): WordForms {
  const forms = formsByWord.get(word) ?? new WordForms(word);
  formsByWord.set(word, forms);
  return forms;
}

function otherForms(word: string): Form[] {
  return [
    ...inflectionsOf(word).map((form) => ({ tokens: [form], weight: WEIGHT.inflection })),
    ...derivativesOf(word).map((form) => ({ tokens: [form], weight: WEIGHT.derivative })),
    ...possibleBasesOf(word).map((form) => ({ tokens: [form], weight: WEIGHT.longShot })),
    ...splitsOf(word).flatMap(([first, second]) => [
      { tokens: [first, second], weight: WEIGHT.respaced },
      { tokens: [first, '-', second], weight: WEIGHT.respaced },
    ]),
  ];
}

function splitsOf(word: string): [string, string][] {
  const [, number, unit] = /^(\d+)(\p{L}+)$/u.exec(word) ?? [];
  if (number && unit) return [[number, unit]];
  const splits: [string, string][] = [];
  for (let at = 3; word.length <= MAX_COMPOUND_LENGTH && at <= word.length - 2; at++) {
    splits.push([word.slice(0, at), word.slice(at)]);
  }
  const isEnglishPart = (part: string): boolean => WORD_PARTS.has(part) || isEnglish(part);
  const isPortuguesePart = (part: string): boolean =>
    part.length > 3 && !isEnglish(word) && isPortugueseWord(part);
  return splits.filter((parts) => parts.every(isEnglishPart) || parts.every(isPortuguesePart));
}
