import { Module } from '@nestjs/common';
import { ComparisonModule } from '../comparison/comparison.module.js';
import { HistoryModule } from '../comparison/history/history.module.js';
import { ImagesModule } from '../images/images.module.js';
import { ImportingModule } from '../library/importing/importing.module.js';
import { RecipesModule } from '../library/recipes/recipes.module.js';
import { RecordingModule } from '../library/recording/recording.module.js';
import { PictureSearchModule } from '../resolution/pictures/picture-search.module.js';
import { ResolutionModule } from '../resolution/resolution.module.js';
import { CurationModule } from '../sessions/curation/curation.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { HandlersFactory } from './handlers-factory.service.js';
import { McpController } from './mcp.controller.js';
import { CompletionsRepository } from './resources/completions.repository.js';
import { CompletionsService } from './resources/completions.service.js';
import { ResourcesService } from './resources/resources.service.js';
import { TOOL_INSTANCES, ToolRegistry } from './tool-registry.service.js';
import type { Tool } from './tool.js';
import { TOOLS } from './tools.js';

@Module({
  imports: [
    ComparisonModule,
    ResolutionModule,
    PictureSearchModule,
    HistoryModule,
    RecipesModule,
    RecordingModule,
    ImportingModule,
    CurationModule,
    SessionsModule,
    ImagesModule,
  ],
  controllers: [McpController],
  providers: [
    ...TOOLS,
    { provide: TOOL_INSTANCES, inject: TOOLS, useFactory: (...tools: Tool[]) => tools },
    ToolRegistry,
    ResourcesService,
    CompletionsService,
    CompletionsRepository,
    HandlersFactory,
  ],
})
export class McpModule {}
