import { Command, Option } from 'commander';
import { RECIPE_FORMATS, type RecipeFormat } from '../../generators/recipes/recipe-formats.js';
import { saveIteration } from '../../library/recipes/save-iteration.js';
import { JSON_OUTPUT, REFERENCE, SESSION } from '../arguments.js';
import type { Service } from '../service.js';
import { printable } from '../terminal.js';
import { type Reply, withReply } from '../with-service.js';

export const saveCommand = new Command('save')
  .description("write an iteration's original picture to a file, and never over another")
  .argument(...SESSION)
  .argument('<reference...>', REFERENCE)
  .option('--out <path>', 'a file or a folder', '.')
  .addOption(new Option('--format <format>', 'save this recipe instead').choices(RECIPE_FORMATS))
  .option(...JSON_OUTPUT)
  .action(withReply(save));

async function save(
  service: Service,
  sessionId: string,
  words: string[],
  { out, format }: { out: string; format?: RecipeFormat },
): Promise<Reply> {
  const file = { sessionId, index: await service.indexOf(sessionId, words.join(' ')), format };
  const path = await saveIteration(service.connection, file, out);
  return { data: { ...file, path }, lines: [printable(`Saved #${file.index} in ${path}.`)] };
}
