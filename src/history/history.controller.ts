import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { SESSION_ROUTE } from '../common/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../common/http/api-reply.js';
import { SessionParams } from '../sessions/dto/session.dto.js';
import { TimelineDto, TimelineQuery } from './timeline.dto.js';
import { TimelineService } from './timeline.service.js';

@ApiTags('History')
@Controller(SESSION_ROUTE)
export class HistoryController {
  constructor(private readonly timelines: TimelineService) {}

  @Get('iterations')
  @ApiOperation({ summary: 'List the iterations, each with what changed' })
  @ApiSuccess(TimelineDto, 'A page of iterations. Erased ones are left out.')
  @ApiErrors('SESSION_NOT_FOUND')
  async listIterations(
    @Param() { sessionId }: SessionParams,
    @Query() query: TimelineQuery,
  ): Promise<TimelineDto> {
    return (await this.timelines.list(sessionId, query)).timeline;
  }
}
