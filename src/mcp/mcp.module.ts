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
import { McpService, TOOL_LIST } from './mcp.service.js';
import { CompletionsRepository } from './resources/completions.repository.js';
import { ResourcesService } from './resources/resources.service.js';
import { annotateIterationTool } from './tools/annotate-iteration.tool.js';
import { compareIterationsTool } from './tools/compare-iterations.tool.js';
import { compareManyTool } from './tools/compare-many.tool.js';
import { importImagesTool } from './tools/import-images.tool.js';
import { labelIterationTool } from './tools/label-iteration.tool.js';
import { listIterationsTool } from './tools/list-iterations.tool.js';
import { listSessionsTool } from './tools/list-sessions.tool.js';
import { previewIterationTool } from './tools/preview-iteration.tool.js';
import { recordIterationTool } from './tools/record-iteration.tool.js';
import { rerunIterationTool } from './tools/rerun-iteration.tool.js';
import { resolveIterationReferenceTool } from './tools/resolve-iteration-reference.tool.js';
import { rollbackIterationTool } from './tools/rollback-iteration.tool.js';
import { saveIterationTool } from './tools/save-iteration.tool.js';
import { searchIterationsTool } from './tools/search-iterations.tool.js';
import { traceChangeTool } from './tools/trace-change.tool.js';
import { undoActionTool } from './tools/undo-action.tool.js';

const TOOLS = [
  compareIterationsTool,
  resolveIterationReferenceTool,
  compareManyTool,
  recordIterationTool,
  importImagesTool,
  listSessionsTool,
  listIterationsTool,
  previewIterationTool,
  rollbackIterationTool,
  rerunIterationTool,
  saveIterationTool,
  labelIterationTool,
  annotateIterationTool,
  traceChangeTool,
  searchIterationsTool,
  undoActionTool,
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
    { provide: TOOL_LIST, useValue: TOOLS },
    McpService,
    ResourcesService,
    CompletionsRepository,
  ],
})
export class McpModule {}
