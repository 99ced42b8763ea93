import { RECIPE_FORMATS, type RecipeFormat } from '../../generators/recipes/recipe-formats.js';
import { saveIteration } from '../../library/recipes/save-iteration.js';
import { REFERENCE, sessionCommand } from '../command.js';
import { printable } from '../terminal.js';

export const saveCommand = sessionCommand(
  'save',
  "write an iteration's original picture to a file, and never over another",
)
  .argument('<reference...>', REFERENCE)
  .option('--out <path>', 'a file or a folder', '.')
  .choice('--format <format>', 'save this recipe instead', RECIPE_FORMATS)
  .replies(
    async (session, words: string[], { out, format }: { out: string; format?: RecipeFormat }) => {
      const file = { sessionId: session.id, index: await session.indexOf(words.join(' ')), format };
      const path = await saveIteration(session.connection, file, out);
      return { data: { ...file, path }, lines: [printable(`Saved #${file.index} in ${path}.`)] };
    },
  );
