import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { CorpusService } from './corpus/corpus.service.js';
import { EntriesRepository } from './corpus/entries.repository.js';
import { DescribeService } from './describe.service.js';
import { IndexRebuilder } from './index/index-rebuilder.service.js';
import { Indexer } from './index/indexer.service.js';
import { RebuildsRepository } from './index/rebuilds.repository.js';
import { SearchRowsRepository } from './index/search-rows.repository.js';
import { TermCountsRepository } from './index/term-counts.repository.js';
import { WordsRepository } from './index/words.repository.js';
import { EmbedderModule } from './meaning/embedder.module.js';
import { MeaningService } from './meaning/meaning.service.js';
import { ModelController } from './meaning/model.controller.js';
import { Vectors } from './meaning/vectors.service.js';
import { WordVectorsRepository } from './meaning/word-vectors.repository.js';
import { PositionService } from './position.service.js';
import { ResolutionController } from './resolution.controller.js';
import { ResolutionService } from './resolution.service.js';
import { HitsRepository } from './search/hits.repository.js';
import { HitsService } from './search/hits.service.js';
import { SearchController } from './search/search.controller.js';
import { SearchService } from './search/search.service.js';
import { SessionNames } from './session-names.repository.js';

@Module({
  imports: [SessionsModule, EmbedderModule],
  controllers: [ResolutionController, SearchController, ModelController],
  providers: [
    ResolutionService,
    PositionService,
    DescribeService,
    SearchService,
    HitsService,
    MeaningService,
    Vectors,
    CorpusService,
    Indexer,
    IndexRebuilder,
    EntriesRepository,
    HitsRepository,
    RebuildsRepository,
    SearchRowsRepository,
    SessionNames,
    TermCountsRepository,
    WordsRepository,
    WordVectorsRepository,
  ],
  exports: [ResolutionService, SearchService, CorpusService],
})
export class ResolutionModule {}
