import type { Type } from '@nestjs/common';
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
import { ResolveIterationReferenceTool } from './tools/resolve-iteration-reference.tool.js';
import { RollbackIterationTool } from './tools/rollback-iteration.tool.js';
import { SearchIterationsTool } from './tools/search-iterations.tool.js';
import { TraceChangeTool } from './tools/trace-change.tool.js';

export const TOOLS: Type<Tool>[] = [
  CompareIterationsTool,
  ResolveIterationReferenceTool,
  CompareManyTool,
  RecordIterationTool,
  ImportImagesTool,
  ListSessionsTool,
  ListIterationsTool,
  PreviewIterationTool,
  RollbackIterationTool,
  LabelIterationTool,
  AnnotateIterationTool,
  TraceChangeTool,
  SearchIterationsTool,
];
