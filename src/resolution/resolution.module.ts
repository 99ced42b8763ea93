import { Module } from '@nestjs/common';
import { SearchModule } from '../search/search.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { BranchesRepository } from './branches.repository.js';
import { DescriptionResolver } from './description-resolver.service.js';
import { ResolutionController } from './resolution.controller.js';
import { ResolutionService } from './resolution.service.js';
import { SuggestionsService } from './suggestions.service.js';

@Module({
  imports: [SessionsModule, SearchModule],
  controllers: [ResolutionController],
  providers: [ResolutionService, DescriptionResolver, SuggestionsService, BranchesRepository],
  exports: [ResolutionService, SearchModule],
})
export class ResolutionModule {}
