import type { SearchRowsRepository } from '../index/search-rows.repository.js';
import type { TermCountsRepository } from '../index/term-counts.repository.js';
import type { WordsRepository } from '../index/words.repository.js';
import type { Condition } from './conditions.js';
import {
  type Corpus,
  type Entry,
  idOf,
  type IterationKey,
  type Lookup,
  type LookupAnswer,
  MAX_VOCABULARY,
  newestFirst,
  type Start,
  type Wanted,
} from './corpus.js';
import { ENTRIES_PER_READ } from './entries.repository.js';
import type { EntryReader } from './entry-reader.js';
import type { Name } from './settings.js';

/** Up to this many rows are simply all found. Past it, the newest are looked at first. */
const FEW_ROWS = 500;
/** A reference wants a few matches and a search a page, so a library is looked at further back. */
const NEWEST_ROWS = { session: 2000, library: 8000 };
/** A namespace of up to this many rows is quicker read through than picked out of the index. */
const SMALL_LIBRARY = 1000;
const FIRST_BATCH = 24;

/** The values of settings that have been read so far. */
export type SettingValues = Map<Name['field'], string[]>;

export interface SearchIndex {
  rows: SearchRowsRepository;
  counts: TermCountsRepository;
  words: WordsRepository;
}

/** A session that is too large to keep in memory, or the whole library, for one request. */
export class IndexedCorpus implements Corpus {
  /** A reference's interpretations often ask for the same phrase, and most phrases are in no prompt. */
  private readonly fruitless = new Set<string>();
  private words?: Promise<string[]>;
  private isLarge?: boolean;

  constructor(
    private readonly index: SearchIndex,
    private readonly reader: EntryReader,
    private readonly sessionKey?: number,
    private readonly values: SettingValues = new Map(),
  ) {}

  async *candidates(wanted: Wanted, conditions: Condition[], start: Start): AsyncIterable<Entry[]> {
    let size = FIRST_BATCH;
    for await (const keys of this.keys(wanted, conditions, start)) {
      for (let at = 0; at < keys.length; at += size, size = Math.min(4 * size, ENTRIES_PER_READ)) {
        yield await this.entriesAt(keys.slice(at, at + size));
      }
    }
  }

  async entriesAt(keys: IterationKey[]): Promise<Entry[]> {
    const entries = await this.reader.read(keys);
    this.reader.forgetUnshared(entries);
    return entries;
  }

  lookUp(lookups: Lookup[]): Promise<LookupAnswer[]> {
    return this.index.words.lookUp(lookups, this.sessionKey);
  }

  vocabulary(): Promise<string[]> {
    return (this.words ??= this.index.words.newest(MAX_VOCABULARY));
  }

  async valuesOf(field: Name['field']): Promise<string[]> {
    const values =
      this.values.get(field) ?? (await this.index.counts.valuesOf(field, this.sessionKey));
    this.values.set(field, values);
    return values;
  }

  /**
   * The GIN index finds a rare word at once, but gives a common word's rows in no order. Most
   * callers want only the newest of those, which a short scan finds.
   */
  private async *keys(
    wanted: Wanted,
    conditions: Condition[],
    start: Start,
  ): AsyncIterable<IterationKey[]> {
    const { sessionKey, index } = this;
    this.isLarge ??= sessionKey !== undefined || (await index.rows.hasMoreThan(SMALL_LIBRARY));
    const search = { sessionKey, wanted, conditions, readsAll: !this.isLarge };
    if (start === 'oldest') {
      yield inOrder((await index.rows.find(search)) ?? []).reverse();
      return;
    }
    let before = start === 'newest' ? undefined : start;
    const asked = JSON.stringify(wanted);
    if (this.fruitless.has(asked)) return;
    let keys = await index.rows.find({ ...search, before }, FEW_ROWS);
    if (keys?.length === 0 && conditions.length === 0 && !before) this.fruitless.add(asked);
    if (!keys) {
      const size = NEWEST_ROWS[sessionKey === undefined ? 'library' : 'session'];
      const newest = await index.rows.findAmongNewest({ ...search, before }, size);
      yield inOrder(newest.keys, before);
      before = newest.oldest;
      keys = before && (await index.rows.find({ ...search, before }));
    }
    yield inOrder(keys ?? [], before);
  }
}

/** Each key once, newest first. An edit that was found through its source may be past `before`. */
function inOrder(keys: IterationKey[], before?: IterationKey): IterationKey[] {
  const older = keys.filter((key) => !before || newestFirst(before, key) < 0);
  return [...new Map(older.map((key) => [idOf(key), key])).values()].sort(newestFirst);
}
