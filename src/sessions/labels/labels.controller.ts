import { Body, Controller, Delete, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { SESSION_ROUTE } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { IterationChoiceBody } from '../dto/iteration.dto.js';
import { LabelMoveDto, LabelParams } from '../dto/label.dto.js';
import { ITERATION_ERRORS } from '../session-errors.js';
import { LabelsService } from './labels.service.js';

@ApiTags('Labels')
@Controller(`${SESSION_ROUTE}/labels/:label`)
export class LabelsController {
  constructor(private readonly labels: LabelsService) {}

  @Put()
  @ApiOperation({
    summary: 'Label an iteration',
    description: 'A label names one iteration of its session, so setting it again moves it.',
  })
  @ApiSuccess(LabelMoveDto, 'Where the label is, and where it was.')
  @ApiErrors(...ITERATION_ERRORS)
  putLabel(
    @Param() { sessionId, label }: LabelParams,
    @Body() { iterationIndex }: IterationChoiceBody,
  ): Promise<LabelMoveDto> {
    return this.labels.put(sessionId, label, iterationIndex);
  }

  @Delete()
  @ApiOperation({ summary: 'Remove a label' })
  @ApiSuccess(LabelMoveDto, 'Where the label was.')
  @ApiErrors('SESSION_NOT_FOUND', 'NOT_FOUND')
  removeLabel(@Param() { sessionId, label }: LabelParams): Promise<LabelMoveDto> {
    return this.labels.remove(sessionId, label);
  }
}
