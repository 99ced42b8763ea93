import { Controller, Post, Query, Req } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Settings } from '../../../platform/config/settings.js';
import { API } from '../../../platform/http/api-path.js';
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

  @Post()
  preview(@Query() query: SplitQuery, @Req() request: FastifyRequest): Promise<PlannedSession[]> {
    return Spool.use(this.settings, async (spool) => {
      const { selection } = await receiveFiles(request, spool);
      return this.previews.split(selection.files, query);
    });
  }
}
