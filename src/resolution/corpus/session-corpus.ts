import { chunks } from '../../platform/collections/chunks.js';
import {
  editsBetween,
  lettersApart,
  lettersOf,
  MAX_EDITS,
  spellingKeys,
} from '../text/spelling.js';
import { isSpacedWord } from '../text/tokens.js';
import type { Condition } from './conditions.js';
import {
  type Corpus,
  type Entry,
  type IterationKey,
  type Lookup,
  type LookupAnswer,
  MAX_VOCABULARY,
  type Run,
  type Start,
  type Wanted,
} from './corpus.js';
import { type Name, valuesIn } from './settings.js';

const BATCH = 16;
/** Roughly what an entry takes in memory, and what each of its tokens and settings adds. */
const BYTES = { entry: 500, token: 64 };

/** One whole session, in memory. */
export class SessionCorpus implements Corpus {
  bytes = 0;
  /** By index, with holes for the erased. */
  private readonly entries: (Entry | undefined)[] = [];
  /** By token: the indices of the entries whose own prompt has it. */
  private readonly holders = new Map<string, number[]>();
  /** By index: the edits that go on from that entry. */
  private readonly heirs = new Map<number, number[]>();
  private readonly noted: number[] = [];
  private readonly words: string[] = [];
  /** For each of `words`, as `lettersOf` gives them. */
  private readonly letters: number[] = [];
  private readonly settings = new Set<string>();
  private readonly values = new Map<Name['field'], string[]>();

  /** Entries are added oldest first. */
  add(entry: Entry): void {
    const { tokens } = entry.description.own;
    this.entries[entry.index] = entry;
    this.bytes += BYTES.entry + BYTES.token * tokens.length + 2 * entry.prompt.length;
    this.bytes += BYTES.token * entry.settings.length;
    if (entry.note) this.noted.push(entry.index);
    if (entry.source) addTo(this.heirs, entry.source.index, entry.index);
    for (const term of entry.settings) this.settings.add(term);
    for (const token of new Set(tokens)) {
      if (!this.holders.has(token) && isSpacedWord(token)) {
        this.words.push(token);
        this.letters.push(lettersOf(token));
      }
      addTo(this.holders, token, entry.index);
    }
  }

  *candidates(wanted: Wanted, conditions: Condition[], start: Start): Iterable<Entry[]> {
    const needsNote = conditions.some(({ kind, negated }) => kind === 'note' && !negated);
    const indices = Array.from(
      this.indicesWith(wanted) ?? (needsNote ? this.noted : this.entries.keys()),
    )
      .filter((index) => typeof start === 'string' || index < start.index)
      .sort((one, other) => (start === 'oldest' ? one - other : other - one));
    for (const batch of chunks(indices, BATCH)) yield batch.flatMap((at) => this.entries[at] ?? []);
  }

  entriesAt(keys: IterationKey[]): Promise<Entry[]> {
    return Promise.resolve(keys.flatMap(({ index }) => this.entries[index] ?? []));
  }

  lookUp(lookups: Lookup[]): Promise<LookupAnswer[]> {
    return Promise.resolve(lookups.map((lookup) => this.answer(lookup)));
  }

  vocabulary(): Promise<string[]> {
    return Promise.resolve(this.words.slice(-MAX_VOCABULARY));
  }

  valuesOf(field: Name['field']): Promise<string[]> {
    const values = this.values.get(field) ?? valuesIn(this.settings, field).sort();
    this.values.set(field, values);
    return Promise.resolve(values);
  }

  private answer({ relation, text }: Lookup): string[] {
    const letters = lettersOf(text);
    const hasAll = (own: number): boolean => (letters & own) === letters;
    switch (relation) {
      case 'is':
        return this.holders.has(text) || this.settings.has(text) ? [text] : [];
      case 'starts':
        return this.wordsWhose(hasAll).filter((word) => word !== text && word.startsWith(text));
      case 'holds':
        return this.wordsWhose(hasAll).filter((word) => word.includes(text, 1));
      case 'resembles': {
        const keys = spellingKeys(text);
        return this.wordsWhose((own) => lettersApart(letters, own) <= MAX_EDITS)
          .filter((word) => Number.isFinite(editsBetween(text, word)))
          .filter((word) => spellingKeys(word).some((key) => keys.includes(key)));
      }
    }
  }

  private wordsWhose(fit: (letters: number) => boolean): string[] {
    const words = [];
    for (let at = 0; at < this.words.length; at++) {
      if (fit(this.letters[at] ?? 0)) words.push(this.words[at] ?? '');
    }
    return words;
  }

  /** Those that have the words, in their own prompt or a source's. Undefined if no word is asked for. */
  private indicesWith(wanted: Wanted): Set<number> | undefined {
    if ('tokens' in wanted) return this.indicesWithRun(wanted);
    if ('any' in wanted) {
      const sets = wanted.any.map((part) => this.indicesWith(part));
      return sets.reduce((all, set) => all && set && union(all, set), new Set<number>());
    }
    const sets = wanted.all.flatMap((part) => this.indicesWith(part) ?? []);
    const [fewest, ...others] = sets.sort((one, other) => one.size - other.size);
    return fewest && new Set([...fewest].filter((index) => others.every((set) => set.has(index))));
  }

  private indicesWithRun({ tokens, isPrefix }: Run): Set<number> {
    const holdersOf = (token: string): number[] => this.holders.get(token) ?? [];
    const lists = tokens.map((text, at) => {
      const isOpen = isPrefix && at === tokens.length - 1;
      if (!isOpen) return holdersOf(text);
      return [text, ...this.answer({ relation: 'starts', text })].flatMap(holdersOf);
    });
    const [fewest = []] = lists.sort((one, other) => one.length - other.length);
    const hasRun = (index: number): boolean =>
      Boolean(this.entries[index]?.description.own.find(tokens, isPrefix).length);
    const found = new Set(tokens.length > 1 ? fewest.filter(hasRun) : fewest);
    // A set's loop also visits what is added to it, so this follows each chain to its end.
    for (const index of found) for (const heir of this.heirs.get(index) ?? []) found.add(heir);
    return found;
  }
}

function addTo<Key>(lists: Map<Key, number[]>, key: Key, index: number): void {
  const list = lists.get(key);
  if (list) list.push(index);
  else lists.set(key, [index]);
}

function union(one: Set<number>, other: Set<number>): Set<number> {
  const [smaller, larger] = one.size < other.size ? [one, other] : [other, one];
  for (const index of smaller) larger.add(index);
  return larger;
}
