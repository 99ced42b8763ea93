import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { SESSION_ROUTE } from '../platform/http/api-path.js';
import { ApiErrors, ApiPicture, ApiSuccess } from '../platform/http/api-reply.js';
import { sendPicture } from '../platform/http/send-picture.js';
import { SessionParams } from '../sessions/dto/session.dto.js';
import { ITERATION_ERRORS } from '../sessions/session-errors.js';
import { ComparisonService } from './comparison.service.js';
import { CompareQuery, ComparisonDto, PairQuery, PictureQuery } from './dto/comparison.dto.js';
import { VisualDto } from './dto/visual.dto.js';
import { sendComparison } from './send-comparison.js';
import { VisualService } from './visual.service.js';

const ERRORS = [...ITERATION_ERRORS, 'SAME_ITERATION', 'NOT_FOUND', 'UNSUPPORTED_IMAGE'] as const;

@ApiTags('Comparison')
@Controller(`${SESSION_ROUTE}/compare`)
export class ComparisonController {
  constructor(
    private readonly comparisons: ComparisonService,
    private readonly visuals: VisualService,
  ) {}

  @Get()
  @ApiOperation({
    summary: 'Compare two iterations side-by-side (A/B comparison)',
    description: 'Both iterations, and what changed from the first to the second. Changes nothing.',
  })
  @ApiSuccess(ComparisonDto, 'The two iterations and their differences.')
  @ApiErrors(...ERRORS)
  async compareIterations(
    @Param() { sessionId }: SessionParams,
    @Query() query: CompareQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const pair = await this.comparisons.getPair(sessionId, query);
    await sendComparison(reply, await this.comparisons.compare(pair, query));
  }

  @Get('visual')
  @ApiOperation({ summary: 'Measure how two pictures differ' })
  @ApiSuccess(VisualDto, 'The pixel figures and the changed regions.')
  @ApiErrors(...ERRORS)
  async comparePixels(
    @Param() { sessionId }: SessionParams,
    @Query() query: PairQuery,
  ): Promise<VisualDto> {
    return this.visuals.measure(await this.comparisons.getPair(sessionId, query));
  }

  @Get('image')
  @ApiOperation({ summary: 'Draw how two pictures differ' })
  @ApiPicture('A heat map of the change, or the two pictures side by side.', ['image/png'])
  @ApiErrors(...ERRORS)
  async drawComparison(
    @Param() { sessionId }: SessionParams,
    @Query() query: PictureQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const pair = await this.comparisons.getPair(sessionId, query);
    await sendPicture(reply, this.visuals.picture(pair, query.mode));
  }
}
