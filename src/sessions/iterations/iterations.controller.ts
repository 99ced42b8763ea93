import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { IMAGE_TYPES } from '../../images/image.js';
import { TakesSignature } from '../../platform/auth/access.decorators.js';
import { SESSION_ROUTE } from '../../platform/http/api-path.js';
import { ApiErrors, ApiPicture, ApiSuccess } from '../../platform/http/api-reply.js';
import { sendPicture } from '../../platform/http/send-picture.js';
import {
  ImageQuery,
  IterationChoiceBody,
  IterationDto,
  IterationParams,
  RollbackDto,
} from '../dto/iteration.dto.js';
import { SessionParams } from '../dto/session.dto.js';
import { IterationPicturesService } from '../pictures/iteration-pictures.service.js';
import { SignedLinks } from '../pictures/signed-links.service.js';
import { RevisionsService } from '../revisions.service.js';
import { ITERATION_ERRORS } from '../session-errors.js';
import { SessionsService } from '../sessions.service.js';
import { IterationPresenter } from './iteration.presenter.js';
import { IterationsService } from './iterations.service.js';

@ApiTags('Iterations')
@Controller(SESSION_ROUTE)
export class IterationsController {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly pictures: IterationPicturesService,
    private readonly links: SignedLinks,
    private readonly revisions: RevisionsService,
    private readonly presenter: IterationPresenter,
  ) {}

  @Get('iterations/:index')
  @ApiOperation({ summary: 'Read an iteration' })
  @ApiSuccess(IterationDto, 'The iteration.')
  @ApiErrors(...ITERATION_ERRORS)
  async getIteration(@Param() { sessionId, index }: IterationParams): Promise<IterationDto> {
    const session = await this.sessions.get(sessionId);
    return this.presenter.present(sessionId, await this.iterations.get(session, index));
  }

  @Get('iterations/:index/image')
  @TakesSignature()
  @ApiOperation({ summary: "Fetch an iteration's image" })
  @ApiPicture('The original, byte for byte, or a preview.', IMAGE_TYPES)
  @ApiErrors(...ITERATION_ERRORS, 'NOT_FOUND', 'UNSUPPORTED_IMAGE')
  async getImage(
    @Param() { sessionId, index }: IterationParams,
    @Query() query: ImageQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { signature, input } = query;
    if (signature !== undefined) void reply.header('access-control-allow-origin', '*');
    const picture = await (signature === undefined
      ? this.pictures.get(sessionId, index, query)
      : this.links.open(signature, { sessionId, index, input }, query));
    await sendPicture(reply, picture);
  }

  @Post('rollback')
  @ApiOperation({
    summary: 'Roll back to an iteration',
    description: 'It only moves `currentIndex`, so the next iteration starts a branch from there.',
  })
  @ApiSuccess(RollbackDto, 'The iteration that is now current.')
  @ApiErrors(...ITERATION_ERRORS)
  async rollBack(
    @Param() { sessionId }: SessionParams,
    @Body() { iterationIndex }: IterationChoiceBody,
  ): Promise<RollbackDto> {
    const rollback = await this.revisions.rollBack(sessionId, iterationIndex);
    return this.presenter.presentRollback(sessionId, rollback);
  }
}
