import { Injectable } from '@nestjs/common';
import { IntersectionType } from '@nestjs/swagger';
import { IterationChoiceBody, RollbackDto } from '../../sessions/dto/iteration.dto.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { IterationPresenter } from '../../sessions/iteration.presenter.js';
import { RevisionsService } from '../../sessions/revisions.service.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

class RollbackIterationInput extends IntersectionType(SessionParams, IterationChoiceBody) {}

@Injectable()
export class RollbackIterationTool implements Tool<RollbackIterationInput> {
  readonly spec: ToolSpec<RollbackIterationInput> = {
    name: 'rollback-iteration',
    title: 'Roll back',
    description:
      'Make an earlier iteration the current one, and get its prompt and parameters to go on from. ' +
      'Nothing is lost: the next one recorded starts a branch, and rolling back to previousIndex undoes it.',
    effect: 'moves',
    input: RollbackIterationInput,
    output: RollbackDto,
  };

  constructor(
    private readonly revisions: RevisionsService,
    private readonly presenter: IterationPresenter,
  ) {}

  async call({ sessionId, iterationIndex }: RollbackIterationInput): Promise<ToolOutcome> {
    const rollback = await this.revisions.rollBack(sessionId, iterationIndex);
    return { data: this.presenter.presentRollback(sessionId, rollback) };
  }
}
