import { Body, Controller, Param, Post, Query, Req } from '@nestjs/common';
import {
  ApiExcludeEndpoint,
  ApiExtraModels,
  ApiOperation,
  ApiTags,
  getSchemaPath,
  type ApiOperationOptions,
} from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { CurrentCaller, type Caller } from '../../platform/auth/caller.js';
import { Settings } from '../../platform/config/settings.js';
import { API, SESSION_ROUTE } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { Disconnection } from '../../platform/http/disconnection.decorator.js';
import { parseInput } from '../../platform/input/parse-input.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { Spool } from '../files/spool.js';
import { ImportBody, ImportQuery, ImportReportDto } from './import.dto.js';
import { ImportService } from './import.service.js';
import { receiveFiles } from './receive-files.js';
import { type PlannedSession, SplitQuery } from './sortings/sortings.dto.js';

const BODY: ApiOperationOptions['requestBody'] = {
  required: true,
  content: {
    'multipart/form-data': {
      schema: {
        type: 'object',
        required: ['files'],
        properties: {
          files: {
            type: 'array',
            items: { type: 'string', format: 'binary' },
            description: 'Images, and their `.txt` or `.json` sidecars. A name may have folders.',
          },
          lastModified: {
            type: 'array',
            items: { type: 'integer' },
            example: [],
            description:
              "Each file's modification time in milliseconds since 1970, in the order of `files`.",
          },
          sorted: {
            type: 'boolean',
            example: false,
            description: 'Says that `files` are oldest first already.',
          },
        },
      },
      encoding: { lastModified: { style: 'form', explode: true } },
    },
    'application/json': { schema: { $ref: getSchemaPath(ImportBody) } },
  },
};

@ApiTags('Iterations')
@ApiExtraModels(ImportBody)
@Controller()
export class ImportController {
  constructor(
    private readonly imports: ImportService,
    private readonly settings: Settings,
  ) {}

  @Post(`${SESSION_ROUTE}/imports`)
  @ApiOperation({
    summary: 'Import image files',
    description:
      'Reads their prompts and settings, and adds them in the order they were made. `paths` must lie under `PENTIMENTO_IMPORT_ROOTS`.',
    requestBody: BODY,
  })
  @ApiSuccess(ImportReportDto, 'What became of each file. One that fails stops no other.')
  @ApiErrors('TOO_LARGE')
  async importImages(
    @Param() { sessionId }: SessionParams,
    @Query() { dryRun, link, erased }: ImportQuery,
    @Body() body: unknown,
    @CurrentCaller() caller: Caller,
    @Req() request: FastifyRequest,
    @Disconnection() signal: AbortSignal,
  ): Promise<ImportReportDto> {
    const options = { dryRun, link, erased, signal };
    if (!request.isMultipart()) {
      const { paths, base, sorted } = parseInput(ImportBody, body);
      return this.imports.importPaths(sessionId, paths, caller, { ...options, base, sorted });
    }
    return Spool.use(this.settings, async (spool) => {
      const { selection, sorted } = await receiveFiles(request, spool);
      return this.imports.importFiles(sessionId, selection, { ...options, sorted });
    });
  }

  /** For the page, which can open the files but not read what is in them. Nothing is stored. */
  @Post(`${API}/import-previews`)
  @ApiExcludeEndpoint()
  preview(@Query() query: SplitQuery, @Req() request: FastifyRequest): Promise<PlannedSession[]> {
    return Spool.use(this.settings, async (spool) =>
      this.imports.preview((await receiveFiles(request, spool)).selection.files, query),
    );
  }
}
