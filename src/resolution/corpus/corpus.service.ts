import { Injectable } from '@nestjs/common';
import { chunks } from '../../platform/collections/chunks.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import { SessionCache } from '../../sessions/session-cache.js';
import { IndexRebuilder } from '../index/index-rebuilder.service.js';
import { SearchRowsRepository } from '../index/search-rows.repository.js';
import { TermCountsRepository } from '../index/term-counts.repository.js';
import { WordsRepository } from '../index/words.repository.js';
import type { Corpus } from './corpus.js';
import { ENTRIES_PER_READ, EntriesRepository } from './entries.repository.js';
import { EntryReader } from './entry-reader.js';
import { IndexedCorpus, type SettingValues } from './indexed-corpus.js';
import { SessionCorpus } from './session-corpus.js';

/** A larger session would take too long to read again after each write. */
const MAX_ITERATIONS = 8000;
const MAX_SESSION_BYTES = 32 * 1024 * 1024;
/** About what a very large session's names and values take. */
const VALUES_BYTES = 100_000;
const CACHE_BYTES = 2 * MAX_SESSION_BYTES;

@Injectable()
export class CorpusService {
  private readonly cache = new SessionCache<SessionCorpus | SettingValues>(CACHE_BYTES, (kept) =>
    kept instanceof SessionCorpus ? kept.bytes : VALUES_BYTES,
  );

  constructor(
    private readonly entries: EntriesRepository,
    private readonly rows: SearchRowsRepository,
    private readonly counts: TermCountsRepository,
    private readonly words: WordsRepository,
    private readonly rebuilder: IndexRebuilder,
  ) {}

  /** The iterations of one session, or of the library. */
  async open(session?: Session): Promise<Corpus> {
    if (!session) await this.rebuilder.ensure();
    const kept = session && (await this.cache.get(session, () => this.read(session)));
    if (kept instanceof SessionCorpus) return kept;
    const { entries, rows, counts, words } = this;
    return new IndexedCorpus({ rows, counts, words }, new EntryReader(entries), session?.key, kept);
  }

  /** Of a session that is too large to keep in memory, only the settings' values are kept. */
  private async read({ key, iterationCount }: Session): Promise<SessionCorpus | SettingValues> {
    await this.rebuilder.ensure(key);
    if (iterationCount > MAX_ITERATIONS) return new Map();
    const [corpus, reader] = [new SessionCorpus(), new EntryReader(this.entries)];
    const keys = Array.from({ length: iterationCount }, (_, index) => ({ sessionKey: key, index }));
    for (const part of chunks(keys, ENTRIES_PER_READ)) {
      for (const entry of await reader.read(part)) corpus.add(entry);
      if (corpus.bytes > MAX_SESSION_BYTES) return new Map();
    }
    return corpus;
  }
}
