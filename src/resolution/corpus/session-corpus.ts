import { chunks } from '../../platform/common/chunks.js';
import { editsBetween, spellingKeys } from '../text/spelling.js';
import { isSpacedWord } from '../text/tokens.js';
import type { Condition } from './conditions.js';
import type { Corpus, Entry, IterationKey, Lookup, LookupAnswer, Start, Wanted } from './corpus.js';
import { type Name, valuesIn } from './settings.js';

const BATCH = 64;
/** Roughly what an entry takes in memory, and what each of its tokens adds. */
const BYTES = { entry: 1000, token: 64 };

/** One whole session, in memory. */
export class SessionCorpus implements Corpus {
  bytes = 0;
  /** By index, with holes for the erased. */
  private readonly entries: (Entry | undefined)[] = [];
  /** By token: the indices of the entries whose own prompt has it. */
  private readonly holders = new Map<string, number[]>();
  private readonly words: string[] = [];
  private readonly settings = new Set<string>();
  private readonly values = new Map<Name['field'], string[]>();

  /** Entries are added oldest first. */
  add(entry: Entry): void {
    const { tokens } = entry.description.own;
    this.entries[entry.index] = entry;
    this.bytes += BYTES.entry + BYTES.token * tokens.length + 2 * entry.prompt.length;
    for (const term of entry.settings) this.settings.add(term);
    for (const token of new Set(tokens)) {
      if (this.holders.get(token)?.push(entry.index)) continue;
      this.holders.set(token, [entry.index]);
      if (isSpacedWord(token)) this.words.push(token);
    }
  }

  candidates(wanted: Wanted, _conditions: Condition[], start: Start): Iterable<Entry[]> {
    const flags = this.flag(wanted);
    const found = this.entries.filter(
      (entry, index): entry is Entry =>
        flags[index] === 1 &&
        entry !== undefined &&
        (typeof start === 'string' || index < start.index),
    );
    return chunks(start === 'oldest' ? found : found.reverse(), BATCH);
  }

  entriesAt(keys: IterationKey[]): Promise<Entry[]> {
    return Promise.resolve(keys.flatMap(({ index }) => this.entries[index] ?? []));
  }

  lookUp(lookups: Lookup[]): Promise<LookupAnswer[]> {
    return Promise.resolve(lookups.map((lookup) => this.answer(lookup)));
  }

  valuesOf(field: Name['field']): Promise<string[]> {
    const values = this.values.get(field) ?? valuesIn(this.settings, field).sort();
    this.values.set(field, values);
    return Promise.resolve(values);
  }

  private answer({ relation, text }: Lookup): string[] {
    switch (relation) {
      case 'is':
        return this.holders.has(text) || this.settings.has(text) ? [text] : [];
      case 'starts':
        return this.words.filter((word) => word !== text && word.startsWith(text));
      case 'holds':
        return this.words.filter((word) => word.includes(text, 1));
      case 'resembles': {
        const keys = spellingKeys(text);
        return this.words
          .filter((word) => Number.isFinite(editsBetween(text, word)))
          .filter((word) => spellingKeys(word).some((key) => keys.includes(key)));
      }
    }
  }

  /** By index, 1 for the entries that have the words somewhere, in their own prompt or a source's. */
  private flag(wanted: Wanted): Uint8Array {
    const flags = new Uint8Array(this.entries.length);
    if ('tokens' in wanted) {
      const { tokens, isPrefix } = wanted;
      const lists = tokens.map((text, at) => {
        const longer =
          isPrefix && at === tokens.length - 1 ? this.answer({ relation: 'starts', text }) : [];
        return [text, ...longer].flatMap((token) => this.holders.get(token) ?? []);
      });
      const [rarest = []] = lists.sort((one, other) => one.length - other.length);
      for (const index of rarest) flags[index] = 1;
      return this.withHeirs(flags);
    }
    const [parts, isAll] = 'all' in wanted ? [wanted.all, 1] : [wanted.any, 0];
    flags.fill(isAll);
    for (const part of parts) {
      this.flag(part).forEach((flag, index) => {
        if (flag !== isAll) flags[index] = flag;
      });
    }
    return flags;
  }

  private withHeirs(flags: Uint8Array): Uint8Array {
    for (const entry of this.entries) {
      if (entry?.source && flags[entry.source.index]) flags[entry.index] = 1;
    }
    return flags;
  }
}
