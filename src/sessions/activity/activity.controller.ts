import { Controller, Delete, Get, Param, Post, Query, Req } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Authenticator } from '../../platform/auth/authenticator.service.js';
import { callerOf } from '../../platform/auth/caller.js';
import { API } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { Disconnection } from '../../platform/http/disconnection.decorator.js';
import { PageQuery } from '../../platform/http/pagination.js';
import {
  ActionDto,
  ActionParams,
  ActivityDto,
  ActivityQuery,
  TrashDto,
  TrashSizeDto,
} from './activity.dto.js';
import { ActivityService } from './activity.service.js';
import { TrashService } from './trash.service.js';
import { UndoService } from './undo.service.js';

@ApiTags('Activity')
@Controller(API)
export class ActivityController {
  constructor(
    private readonly activity: ActivityService,
    private readonly undoing: UndoService,
    private readonly trash: TrashService,
    private readonly authenticator: Authenticator,
  ) {}

  @Get('activity')
  @ApiOperation({
    summary: 'List the actions, newest first, or follow them',
    description: 'A reader that passes the last id it got as `after` misses no action.',
  })
  @ApiSuccess(ActivityDto, 'A page of actions.')
  @ApiErrors()
  async listActivity(
    @Query() query: ActivityQuery,
    @Req() request: FastifyRequest,
    @Disconnection() signal: AbortSignal,
  ): Promise<ActivityDto> {
    const page = await this.activity.list(query, signal);
    // The key may have been revoked during the wait.
    if (query.wait && !callerOf(request).isLocal) await this.authenticator.identify(request);
    return page;
  }

  @Post('activity/:id/undo')
  @ApiOperation({
    summary: 'Undo an action',
    description:
      'Whole or not at all. An undo is an action too, so undoing it does the first one again.',
  })
  @ApiSuccess(ActionDto, 'The undo.')
  @ApiErrors('NOT_FOUND', 'CONFLICT')
  undoAction(@Param() { id }: ActionParams): Promise<ActionDto> {
    return this.undoing.undo(id);
  }

  @Get('trash')
  @ApiOperation({
    summary: 'List what can still be brought back',
    description: 'Each item is an action that removed something. Undo it to bring that back.',
  })
  @ApiSuccess(TrashDto, 'A page of actions, and the size of the whole trash.')
  @ApiErrors()
  listTrash(@Query() query: PageQuery): Promise<TrashDto> {
    return this.trash.list(query);
  }

  @Delete('trash')
  @ApiOperation({ summary: 'Empty the trash for good' })
  @ApiSuccess(TrashSizeDto, 'What it held.')
  @ApiErrors()
  emptyTrash(): Promise<TrashSizeDto> {
    return this.trash.empty();
  }
}
