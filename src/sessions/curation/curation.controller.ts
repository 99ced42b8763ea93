import { Body, Controller, Delete, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiBody, ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import { SESSION_ROUTE } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { PermanenceQuery } from '../activity/activity.dto.js';
import { IterationDto, IterationParams } from '../dto/iteration.dto.js';
import { SessionDto, SessionParams } from '../dto/session.dto.js';
import { IterationPresenter } from '../iterations/iteration.presenter.js';
import { IterationsService } from '../iterations/iterations.service.js';
import { ITERATION_ERRORS } from '../session-errors.js';
import { SessionsService } from '../sessions.service.js';
import { AnnotationsService } from './annotations.service.js';
import {
  AmendmentBody,
  AnnotateManyBody,
  AnnotationDto,
  ErasureBody,
  ErasureDto,
  MoveBody,
  MoveDto,
} from './curation.dto.js';
import { ErasureService } from './erasure.service.js';
import { MovesService } from './moves.service.js';

@ApiTags('Iterations')
@Controller(SESSION_ROUTE)
export class CurationController {
  constructor(
    private readonly annotations: AnnotationsService,
    private readonly erasure: ErasureService,
    private readonly moves: MovesService,
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly presenter: IterationPresenter,
  ) {}

  @Patch('iterations/:index')
  @ApiOperation({
    summary: 'Rate, note, reparent or amend an iteration',
    description: 'What is amended is never replaced by a new reading of its file.',
  })
  @ApiSuccess(IterationDto, 'The iteration.')
  @ApiErrors(...ITERATION_ERRORS)
  async annotateIteration(
    @Param() { sessionId, index }: IterationParams,
    @Body() amendment: AmendmentBody,
  ): Promise<IterationDto> {
    await this.annotations.annotate(sessionId, [index], amendment);
    const session = await this.sessions.get(sessionId);
    return this.presenter.present(sessionId, await this.iterations.get(session, index));
  }

  @Patch('iterations')
  @ApiOperation({ summary: 'Set the rating, note or parent of many', description: 'All or none.' })
  @ApiSuccess(AnnotationDto, 'What was set.')
  @ApiErrors(...ITERATION_ERRORS)
  annotateIterations(
    @Param() { sessionId }: SessionParams,
    @Body() { indices, ...annotation }: AnnotateManyBody,
  ): Promise<AnnotationDto> {
    return this.annotations.annotate(sessionId, indices, annotation);
  }

  @Delete('iterations/:index')
  @ApiOperation({
    summary: 'Erase an iteration',
    description: 'It goes to the trash. Its index stays taken.',
  })
  // An index that no other Swagger example uses, as trying this one erases it.
  @ApiParam({ name: 'index', schema: { type: 'integer', example: 4 } })
  @ApiSuccess(SessionDto, 'The session, whose `currentIndex` moves off an erased iteration.')
  @ApiErrors(...ITERATION_ERRORS)
  async eraseIteration(
    @Param() { sessionId, index }: IterationParams,
    @Query() { permanent }: PermanenceQuery,
  ): Promise<SessionDto> {
    const body = { indices: [index], apply: true, permanent };
    return (await this.erasure.erase(sessionId, body)).session;
  }

  @Post('erasures')
  @ApiOperation({
    summary: 'Erase many iterations',
    description: 'It shows what would go, and with `apply` erases all of it or none.',
  })
  @ApiBody({
    type: ErasureBody,
    examples: { rejected: { value: { rejected: true, apply: false } } },
  })
  @ApiSuccess(ErasureDto, 'What went, or would go.')
  @ApiErrors(...ITERATION_ERRORS)
  eraseIterations(
    @Param() { sessionId }: SessionParams,
    @Body() body: ErasureBody,
    @Query() { permanent = body.permanent }: PermanenceQuery,
  ): Promise<ErasureDto> {
    return this.erasure.erase(sessionId, { ...body, permanent });
  }

  @Post('moves')
  @ApiOperation({
    summary: 'Move iterations to another session',
    description: 'They are appended there and erased here, all or none.',
  })
  @ApiSuccess(MoveDto, 'Where each one went.')
  @ApiErrors(...ITERATION_ERRORS)
  moveIterations(@Param() { sessionId }: SessionParams, @Body() body: MoveBody): Promise<MoveDto> {
    return this.moves.move(sessionId, body);
  }
}
