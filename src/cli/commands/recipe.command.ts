import { Command, Option } from 'commander';
import { RECIPE_FORMATS } from '../../generators/recipes/recipe-formats.js';
import { REFERENCE, SESSION } from './arguments.js';
import { lazyAction } from './lazy-action.js';

export function recipeCommand(): Command {
  return new Command('recipe')
    .description('print or save what takes an iteration back to a generator')
    .argument(...SESSION)
    .argument('<reference...>', REFERENCE)
    .addOption(
      new Option('--format <format>', 'by default, the first that it has').choices(RECIPE_FORMATS),
    )
    .option('--out <file>', 'save it in this file')
    .option('--force', 'replace the file if it exists')
    .action(
      lazyAction(
        () => import('./history/recipe.js'),
        (work) => work.recipe,
      ),
    );
}
