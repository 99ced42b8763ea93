import { Controller, Post, Query, Req } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Settings } from '../../../platform/config/settings.js';
import { API } from '../../../platform/http/api-path.js';
import type { ImportFile } from '../../files/source-file.js';
import { Spool } from '../../files/spool.js';
import { receiveFiles } from '../receive-files.js';
import { type PlannedSession, SplitQuery } from './import-preview.dto.js';
import { ImportPreviewService } from './import-preview.service.js';

/** For the page, which can open the files but not read what is in them. Nothing is stored. */
@ApiExcludeController()
@Controller(`${API}/import-previews`)
export class ImportPreviewController {
  constructor(
    private readonly previews: ImportPreviewService,
    private readonly settings: Settings,
  ) {}

  @Post('split')
  split(@Query() query: SplitQuery, @Req() request: FastifyRequest): Promise<PlannedSession[]> {
    return this.withFiles(request, (files) => this.previews.split(files, query));
  }

  @Post('holders')
  findHolders(@Req() request: FastifyRequest): Promise<string[]> {
    return this.withFiles(request, (files) => this.previews.findHolders(files));
  }

  private withFiles<Result>(
    request: FastifyRequest,
    work: (files: ImportFile[]) => Promise<Result>,
  ): Promise<Result> {
    return Spool.use(this.settings, async (spool) =>
      work((await receiveFiles(request, spool)).selection.files),
    );
  }
}
