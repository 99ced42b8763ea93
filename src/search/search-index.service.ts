import { Injectable } from '@nestjs/common';
import { FacetReader } from './facet-reader.service.js';
import { IndexReader, type Index } from './index-reader.js';
import { IndexRebuilder } from './index-rebuilder.service.js';
import { rememberedWords } from './index/remembered-words.js';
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

  /** The index of one session, or of all, for one request. */
  async open(sessionKey: number | undefined): Promise<IndexReader> {
    await this.rebuilder.ensure('words', sessionKey);
    const index: Index = {
      postings: (terms, limit, before) => this.postings.find(terms, { sessionKey, limit, before }),
      postingsAt: (keys) => this.postings.findAt(keys),
      words: rememberedWords((lookups) => this.words.lookUp(lookups, sessionKey)),
      rows: (places) => this.rows.outlines(places),
    };
    return new IndexReader(sessionKey, index, this.facets, this.rows);
  }
}
