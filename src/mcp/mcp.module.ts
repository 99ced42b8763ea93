import { Module } from '@nestjs/common';
import { ComparisonModule } from '../comparison/comparison.module.js';
import { ImagesModule } from '../images/images.module.js';
import { ImportingModule } from '../library/importing/importing.module.js';
import { RecipesModule } from '../library/recipes/recipes.module.js';
import { RecordingModule } from '../library/recording/recording.module.js';
import { RerunsModule } from '../library/reruns/reruns.module.js';
import { PictureSearchModule } from '../resolution/pictures/picture-search.module.js';
import { ResolutionModule } from '../resolution/resolution.module.js';
import { ActivityModule } from '../sessions/activity/activity.module.js';
import { CurationModule } from '../sessions/curation/curation.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { McpController } from './mcp.controller.js';
import { McpService, TOOL_INSTANCES } from './mcp.service.js';
import { CompletionsRepository } from './resources/completions.repository.js';
import { ResourcesService } from './resources/resources.service.js';
import type { Tool } from './tool.js';
import { AnnotateIterationTool } from './tools/annotate-iteration.tool.js';
import { CompareIterationsTool } from './tools/compare-iterations.tool.js';
import { CompareManyTool } from './tools/compare-many.tool.js';
import { ImportImagesTool } from './tools/import-images.tool.js';
import { LabelIterationTool } from './tools/label-iteration.tool.js';
import { ListIterationsTool } from './tools/list-iterations.tool.js';
import { ListSessionsTool } from './tools/list-sessions.tool.js';
import { PreviewIterationTool } from './tools/preview-iteration.tool.js';
import { RecordIterationTool } from './tools/record-iteration.tool.js';
import { RerunIterationTool } from './tools/rerun-iteration.tool.js';
import { ResolveIterationReferenceTool } from './tools/resolve-iteration-reference.tool.js';
import { RollbackIterationTool } from './tools/rollback-iteration.tool.js';
import { SaveIterationTool } from './tools/save-iteration.tool.js';
import { SearchIterationsTool } from './tools/search-iterations.tool.js';
import { TraceChangeTool } from './tools/trace-change.tool.js';
import { UndoActionTool } from './tools/undo-action.tool.js';

const TOOLS = [
  CompareIterationsTool,
  ResolveIterationReferenceTool,
  CompareManyTool,
  RecordIterationTool,
  ImportImagesTool,
  ListSessionsTool,
  ListIterationsTool,
  PreviewIterationTool,
  RollbackIterationTool,
  RerunIterationTool,
  SaveIterationTool,
  LabelIterationTool,
  AnnotateIterationTool,
  TraceChangeTool,
  SearchIterationsTool,
  UndoActionTool,
];

@Module({
  imports: [
    ComparisonModule,
    ResolutionModule,
    PictureSearchModule,
    RecipesModule,
    RecordingModule,
    RerunsModule,
    ImportingModule,
    CurationModule,
    ActivityModule,
    SessionsModule,
    ImagesModule,
  ],
  controllers: [McpController],
  providers: [
    ...TOOLS,
    { provide: TOOL_INSTANCES, inject: TOOLS, useFactory: (...tools: Tool[]) => tools },
    McpService,
    ResourcesService,
    CompletionsRepository,
  ],
})
export class McpModule {}
