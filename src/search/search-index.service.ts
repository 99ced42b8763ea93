import { Injectable } from '@nestjs/common';
import type { Session } from '../sessions/entities/session.entity.js';
import { FacetReader } from './facet-reader.service.js';
import { IndexReader, type SearchScope } from './index-reader.js';
import { IndexRebuilder } from './index-rebuilder.service.js';
import { memoizedIndex } from './index/memoized-index.js';
import type { Name } from './interpret/names-in-query.js';
import { PostingsRepository } from './storage/postings.repository.js';
import { RowsRepository } from './storage/rows.repository.js';
import { WordsRepository } from './storage/words.repository.js';

@Injectable()
export class SearchIndex {
  constructor(
    private readonly postings: PostingsRepository,
    private readonly words: WordsRepository,
    private readonly facets: FacetReader,
    private readonly rows: RowsRepository,
    private readonly rebuilder: IndexRebuilder,
  ) {}

  /** The index of one session, or of all, for one request. `refresh` is for a session read earlier. */
  async open(session: Session | undefined, refresh?: () => Promise<Session>): Promise<IndexReader> {
    const sessionKey = session?.key;
    await this.rebuilder.ensure('words', sessionKey);
    const index: SearchScope = {
      postings: (terms, limit, before) => this.postings.find(terms, { sessionKey, limit, before }),
      postingsAt: (keys) => this.postings.findAt(keys),
      words: (lookups) => this.words.lookUp(lookups, sessionKey),
      // Over a whole library, that one statement could run for long.
      newestWithTerms:
        session && ((terms, limit) => this.rows.newestWithTerms(session.key, terms, limit)),
      rows: (keys) => this.rows.find(keys),
    };
    const names = async (): Promise<Name[]> => this.facets.names((await refresh?.()) ?? session);
    return new IndexReader(sessionKey, names, memoizedIndex(index), this.facets, this.rows);
  }
}
