import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { FacetReader } from './facet-reader.service.js';
import { IndexRebuilder } from './index-rebuilder.service.js';
import { Indexer } from './indexer.service.js';
import { SearchIndex } from './search-index.service.js';
import { SearchController } from './search.controller.js';
import { SearchService } from './search.service.js';
import { FacetsRepository } from './storage/facets.repository.js';
import { PostingsRepository } from './storage/postings.repository.js';
import { RebuildsRepository } from './storage/rebuilds.repository.js';
import { RowsRepository } from './storage/rows.repository.js';
import { TextsRepository } from './storage/texts.repository.js';
import { WordsRepository } from './storage/words.repository.js';

@Module({
  imports: [SessionsModule],
  controllers: [SearchController],
  providers: [
    SearchService,
    SearchIndex,
    Indexer,
    IndexRebuilder,
    FacetReader,
    FacetsRepository,
    PostingsRepository,
    RebuildsRepository,
    RowsRepository,
    TextsRepository,
    WordsRepository,
  ],
  exports: [SearchService, SearchIndex],
})
export class SearchModule {}
