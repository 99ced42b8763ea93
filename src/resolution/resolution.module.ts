import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { PlacesRepository } from './places.repository.js';
import { PostingsRepository } from './postings.repository.js';
import { PromptIndexService } from './prompt-index.service.js';
import { ResolutionController } from './resolution.controller.js';
import { ResolutionService } from './resolution.service.js';
import { SearchController } from './search.controller.js';
import { SearchService } from './search.service.js';
import { TextResolutionService } from './text-resolution.service.js';
import { WordsRepository } from './words.repository.js';

@Module({
  imports: [SessionsModule],
  controllers: [ResolutionController, SearchController],
  providers: [
    ResolutionService,
    SearchService,
    PromptIndexService,
    PlacesRepository,
    PostingsRepository,
    TextResolutionService,
    WordsRepository,
  ],
  exports: [ResolutionService, SearchService],
})
export class ResolutionModule {}
