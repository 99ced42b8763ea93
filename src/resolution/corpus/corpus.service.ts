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
import { IndexedCorpus } from './indexed-corpus.js';
import { SessionCorpus } from './session-corpus.js';

/** A larger session would take too long to read again after each write. */
const MAX_ITERATIONS = 8000;
const MAX_SESSION_BYTES = 32 * 1024 * 1024;
const CACHE_BYTES = 2 * MAX_SESSION_BYTES;

@Injectable()
export class CorpusService {
  private readonly cache = new SessionCache<SessionCorpus | undefined>(
    CACHE_BYTES,
    (corpus) => corpus?.bytes ?? 0,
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
    await this.rebuilder.ensure(session?.key);
    const { entries, rows, counts, words } = this;
    return (
      (session && (await this.cache.get(session, () => this.read(session)))) ??
      new IndexedCorpus({ rows, counts, words }, new EntryReader(entries), session?.key)
    );
  }

  /** Undefined for a session that is too large to keep in memory. */
  private async read({ key, iterationCount }: Session): Promise<SessionCorpus | undefined> {
    if (iterationCount > MAX_ITERATIONS) return undefined;
    const [corpus, reader] = [new SessionCorpus(), new EntryReader(this.entries)];
    const keys = Array.from({ length: iterationCount }, (_, index) => ({ sessionKey: key, index }));
    for (const part of chunks(keys, ENTRIES_PER_READ)) {
      for (const entry of await reader.read(part)) corpus.add(entry);
      if (corpus.bytes > MAX_SESSION_BYTES) return undefined;
    }
    return corpus;
  }
}
