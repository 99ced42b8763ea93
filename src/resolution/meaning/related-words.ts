import { TimeSlice } from '../../platform/concurrency/time-slice.js';
import type { Corpus } from '../corpus/corpus.js';
import { is, type Word } from '../parse/word.js';
import { derivativesOf } from '../text/inflections.js';
import type { Synonym } from '../text/pattern.js';
import { WEIGHT } from '../text/weights.js';
import { formsOf } from '../text/word-forms.js';
import { BASIC_COLOURS, shadesOf } from './shades.js';
import type { Sought } from './sought.js';
import { closeness, type Vectors } from './vectors.service.js';
import { isAdjective, kindsOf, oppositesOf } from './wordnet.js';

/** By word: how close it is to what is sought. */
export type Table = Map<string, number>;

export interface Related {
  table: Table;
  /** The words that name a kind or a shade of all that is sought. */
  kinds: Set<string>;
  /** How close a word comes by chance. */
  chance: number;
}

export const UNRELATED = 0.1;
/** Most words are no closer than this, and are not looked at again. */
const NOISE = 0.04;
/** A session has few words for any one thing, so the word at this rank shows how close chance comes. */
const RELATED_WORDS = 10;
/** The model puts a goat as close to a lamb as a parrot to a macaw. WordNet tells a kind from a neighbour. */
const KIND_BONUS = 0.3;
/** A word this close is a synonym, and gets that bonus too. */
const SYNONYM = 0.65;
/** How close a word must be, with its bonus, to stand for another. A neighbour often reaches 0.5. */
const STAND_IN = { kind: 0.4, other: 0.55 };
/** A reference may wait for so many words' vectors. A search often has hits already. */
const ALLOWANCE = { reference: 2000, search: 300 };

/** Compares a query's words with those of a corpus, whose vectors it reads once. */
export class RelatedWords {
  private read?: { words: readonly string[]; vectors: (Int8Array | undefined)[] };

  constructor(
    private readonly corpus: Corpus,
    private readonly vectors: Vectors,
    private readonly purpose: keyof typeof ALLOWANCE,
  ) {}

  /** How close each word is to the unknown words. The query's own words are left out. */
  async to({
    unknown,
    known,
    terms,
  }: Pick<Sought, 'unknown' | 'known' | 'terms'>): Promise<Related> {
    const table = await this.tableOf(unknown.map(({ text }) => text).join(' '));
    for (const { tokens } of [...unknown, ...known].flatMap((word) => formsOf(word).known))
      table.delete(tokens.join(' '));
    // The model puts a word very close to its opposite.
    for (const opposite of terms.flatMap(oppositesOf)) table.delete(opposite);
    if (unknown.some((word) => is(word, 'colour')))
      for (const colour of BASIC_COLOURS) table.delete(colour);
    const chance =
      Float64Array.from(table.values())
        .sort()
        .at(-1 - RELATED_WORDS) ?? 0;

    for (const [word, value] of table) if (value >= SYNONYM) table.set(word, value + KIND_BONUS);
    const isRelated = (word: string): boolean => table.has(word);
    const kinds = terms.map((term) => {
      const shades = shadesOf(term).filter((shade) => this.read?.words.includes(shade));
      const own = new Set(basesOf(term).flatMap((base) => [...kindsOf(base, isRelated)]));
      for (const kind of own) table.set(kind, (table.get(kind) ?? 0) + KIND_BONUS / terms.length);
      for (const shade of shades)
        table.set(shade, Math.max(table.get(shade) ?? 0, 1 / terms.length));
      return [...own, ...shades];
    });
    const ofAll = kinds.flat().filter((word) => kinds.every((own) => own.includes(word)));
    return { table, kinds: new Set(ofAll), chance: Math.max(UNRELATED, chance) };
  }

  /** The words that can stand for one word of a description, each with its weight in a match. */
  async synonymsOf(word: Word, known: Word[]): Promise<Synonym[]> {
    const { table, kinds } = await this.to({ unknown: [word], known, terms: [word.text] });
    // A word to leave out has no others beside it to confirm a doubtful kind.
    const isWanted = known.includes(word);
    const fits = (other: string, value: number): boolean =>
      kinds.has(other)
        ? value >= STAND_IN[isWanted ? 'kind' : 'other']
        : value >= STAND_IN.other && !is(word, 'colour');
    return [...table]
      .filter(([other, value]) => fits(other, value))
      .map(([other, value]) => ({
        tokens: [other],
        weight: (WEIGHT.inflection * (2 + Math.min(1, value))) / 3,
      }));
  }

  private async tableOf(text: string): Promise<Table> {
    const words = this.read?.words ?? (await this.corpus.vocabulary());
    this.read ??= { words, vectors: await this.vectors.ofWords(words, ALLOWANCE[this.purpose]) };
    const sought = await this.vectors.ofText(text);
    const [table, slice] = [new Map<string, number>(), new TimeSlice()];
    for (const [at, vector] of this.read.vectors.entries()) {
      if (at % 1000 === 0) await slice.yieldIfSpent();
      const value = sought && vector ? closeness(sought, vector) : 0;
      if (value > NOISE) table.set(words[at] ?? '', value);
    }
    return table;
  }
}

/** What is "wooden" may be of any kind of wood. */
function basesOf(term: string): string[] {
  const derivatives = isAdjective(term) ? derivativesOf(term) : [];
  return [term, ...derivatives.filter(({ length }) => length < term.length)];
}
