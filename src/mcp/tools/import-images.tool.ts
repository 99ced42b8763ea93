import { Injectable } from '@nestjs/common';
import { summarise } from '../../library/importing/import-report.js';
import { ImportSummaryDto } from '../../library/importing/import.dto.js';
import { ImportService } from '../../library/importing/import.service.js';
import { importProgress } from '../protocol/handler.js';
import type { Tool, ToolContext, ToolOutcome, ToolSpec } from '../tool.js';
import { ImportImagesInput } from './import-images.input.js';

@Injectable()
export class ImportImagesTool implements Tool<ImportImagesInput> {
  readonly spec: ToolSpec<ImportImagesInput> = {
    name: 'import-images',
    title: 'Import images',
    description:
      'Import existing image files or whole folders into a session, which is created if new, in the order they were made. ' +
      'Prompts and settings are read from the files (ComfyUI, AUTOMATIC1111, Midjourney and others). ' +
      'Files it already has are passed over, so call it again to finish or update an import. ' +
      'Over HTTP, paths must be under PENTIMENTO_IMPORT_ROOTS on the server.',
    // A file that was rated since its import replaces its iteration's rating.
    effect: 'overwrites',
    isIdempotent: true,
    input: ImportImagesInput,
    output: ImportSummaryDto,
  };

  constructor(private readonly imports: ImportService) {}

  async call(input: ImportImagesInput, context: ToolContext): Promise<ToolOutcome> {
    const { sessionId, paths, dryRun, erased } = input;
    const { caller, signal, onProgress } = context;
    const report = await this.imports.importPaths(sessionId, paths, caller, {
      dryRun,
      erased,
      signal,
      onProgress: ({ done, total }) => onProgress?.(importProgress(done, total)),
    });
    return { data: summarise(report) };
  }
}
