import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { SESSION_ROUTE } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { TimelineDto, TimelineQuery } from './timeline.dto.js';
import { TimelineService } from './timeline.service.js';
import { TraceDto, TraceQuery } from './trace.dto.js';
import { TraceService } from './trace.service.js';

@ApiTags('History')
@Controller(SESSION_ROUTE)
export class HistoryController {
  constructor(
    private readonly timelines: TimelineService,
    private readonly traces: TraceService,
  ) {}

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

  @Get('trace')
  @ApiOperation({
    summary: 'Find where a phrase entered or left the prompt, or a setting changed',
    description: 'Give either `term` or `parameter`. Each iteration is compared with its parent.',
  })
  @ApiSuccess(TraceDto, 'A page of changes, oldest first.')
  @ApiErrors('SESSION_NOT_FOUND')
  traceChange(
    @Param() { sessionId }: SessionParams,
    @Query() query: TraceQuery,
  ): Promise<TraceDto> {
    return this.traces.trace(sessionId, query);
  }
}
