import { RollbackWithRecipesDto } from '../../library/recipes/recipe.dto.js';
import { RecipesService } from '../../library/recipes/recipes.service.js';
import { IterationChoice } from '../../resolution/dto/iteration-choice.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { IterationPresenter } from '../../sessions/iterations/iteration.presenter.js';
import { RevisionsService } from '../../sessions/revisions.service.js';
import { defineTool } from '../tool.js';

export const rollbackIterationTool = defineTool({
  name: 'rollback-iteration',
  title: 'Roll back',
  description:
    'Make an earlier iteration the current one, and get its prompt, parameters and recipe files (ComfyUI, A1111). ' +
    'Nothing is lost: the next one recorded starts a branch, and rolling back to previousIndex undoes it.',
  effect: 'adds',
  input: IterationChoice,
  output: RollbackWithRecipesDto,
  services: {
    resolution: ResolutionService,
    revisions: RevisionsService,
    presenter: IterationPresenter,
    recipes: RecipesService,
  },
  async call(choice, { resolution, revisions, presenter, recipes }) {
    const { sessionId } = choice;
    const iterationIndex = await resolution.indexToWrite(choice);
    const rollback = await revisions.rollBack(sessionId, iterationIndex);
    const links = await recipes.links(sessionId, rollback.iteration);
    return { data: { ...presenter.presentRollback(sessionId, rollback), recipes: links } };
  },
});
