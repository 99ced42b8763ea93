import { Injectable } from '@nestjs/common';
import { IntersectionType } from '@nestjs/swagger';
import { summarise } from '../../recording/import/import-report.js';
import {
  ImportPathsBody,
  ImportQuery,
  ImportSummaryDto,
} from '../../recording/import/import.dto.js';
import { ImportService } from '../../recording/import/import.service.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { importOptions } from '../import-options.js';
import type { Tool, ToolContext, ToolOutcome, ToolSpec } from '../tool.js';

export class ImportImagesInput extends IntersectionType(
  SessionParams,
  ImportPathsBody,
  ImportQuery,
) {}

@Injectable()
export class ImportImagesTool implements Tool<ImportImagesInput> {
  readonly spec: ToolSpec<ImportImagesInput> = {
    name: 'import-images',
    title: 'Import images',
    description:
      'Import existing image files or whole folders into a session, which is created if new, in the order they were made. ' +
      'Prompts and settings are read from the files (ComfyUI, AUTOMATIC1111, Midjourney and others). ' +
      'Files it already has are passed over, so call it again to finish or update an import.',
    effect: 'adds',
    input: ImportImagesInput,
    output: ImportSummaryDto,
  };

  constructor(private readonly imports: ImportService) {}

  async call(input: ImportImagesInput, context: ToolContext): Promise<ToolOutcome> {
    const { sessionId, paths, dryRun } = input;
    const options = importOptions(dryRun, context);
    const report = await this.imports.importPaths(sessionId, paths, context.caller, options);
    return { data: summarise(report) };
  }
}
