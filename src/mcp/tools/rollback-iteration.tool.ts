import { Injectable } from '@nestjs/common';
import { RollbackWithRecipesDto } from '../../library/recipes/recipe.dto.js';
import { RecipesService } from '../../library/recipes/recipes.service.js';
import { IterationChoice } from '../../resolution/dto/iteration-choice.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { IterationPresenter } from '../../sessions/iterations/iteration.presenter.js';
import { RevisionsService } from '../../sessions/revisions.service.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

@Injectable()
export class RollbackIterationTool implements Tool<IterationChoice> {
  readonly spec: ToolSpec<IterationChoice> = {
    name: 'rollback-iteration',
    title: 'Roll back',
    description:
      'Make an earlier iteration the current one, and get its prompt, parameters and recipe files (ComfyUI, A1111). ' +
      'Nothing is lost: the next one recorded starts a branch, and rolling back to previousIndex undoes it.',
    effect: 'adds',
    input: IterationChoice,
    output: RollbackWithRecipesDto,
  };

  constructor(
    private readonly resolution: ResolutionService,
    private readonly revisions: RevisionsService,
    private readonly presenter: IterationPresenter,
    private readonly recipes: RecipesService,
  ) {}

  async call(choice: IterationChoice): Promise<ToolOutcome> {
    const { sessionId } = choice;
    const iterationIndex = await this.resolution.indexToWrite(choice);
    const rollback = await this.revisions.rollBack(sessionId, iterationIndex);
    const recipes = await this.recipes.links(sessionId, rollback.iteration);
    return { data: { ...this.presenter.presentRollback(sessionId, rollback), recipes } };
  }
}
