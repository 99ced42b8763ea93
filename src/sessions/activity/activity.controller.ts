import { Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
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
  ) {}

  @Get('activity')
  @ApiOperation({
    summary: 'List the actions, newest first, or follow them',
    description: 'A reader that passes the last id it got as `after` misses no action.',
  })
  @ApiSuccess(ActivityDto, 'A page of actions.')
  @ApiErrors()
  listActivity(
    @Query() query: ActivityQuery,
    @Disconnection() signal: AbortSignal,
  ): Promise<ActivityDto> {
    return this.activity.list(query, signal);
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
