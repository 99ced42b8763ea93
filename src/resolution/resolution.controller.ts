import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { SESSION_ROUTE } from '../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../platform/http/api-reply.js';
import { SessionParams } from '../sessions/dto/session.dto.js';
import { ITERATION_ERRORS } from '../sessions/session-errors.js';
import { ResolutionDto, ResolveQuery } from './dto/resolution.dto.js';
import { ResolutionService } from './resolution.service.js';

@ApiTags('Resolution')
@Controller(`${SESSION_ROUTE}/resolve`)
export class ResolutionController {
  constructor(private readonly resolution: ResolutionService) {}

  @Get()
  @ApiOperation({
    summary: 'Resolve a reference to an iteration',
    description:
      'Finds the iteration that a person means by an index, a keyword, a label or words from its ' +
      'prompt. Of equally good matches the newest wins, and the others are listed. Changes nothing.',
  })
  @ApiSuccess(ResolutionDto, 'The iteration meant, and any that fit as well.')
  @ApiErrors(...ITERATION_ERRORS, 'EMPTY_SESSION', 'INVALID_KEYWORD', 'NO_MATCH')
  resolveIterationReference(
    @Param() { sessionId }: SessionParams,
    @Query() query: ResolveQuery,
  ): Promise<ResolutionDto> {
    return this.resolution.resolve(sessionId, query);
  }
}
