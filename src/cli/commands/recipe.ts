import { Command, Option } from 'commander';
import {
  NOT_REPRODUCED,
  RECIPE_FORMATS,
  type RecipeFormat,
} from '../../generators/recipes/recipe-formats.js';
import { sessionPath } from '../../platform/http/api-path.js';
import { FORCE, REFERENCE, SESSION } from '../arguments.js';
import { saveFile } from '../save-file.js';
import type { Service } from '../service.js';
import { printable } from '../terminal.js';
import { withService } from '../with-service.js';

export const recipeCommand = new Command('recipe')
  .description('print or save what takes an iteration back to a generator')
  .argument(...SESSION)
  .argument('<reference...>', REFERENCE)
  .addOption(
    new Option('--format <format>', 'by default, the first that it has').choices(RECIPE_FORMATS),
  )
  .option('--out <file>', 'save it in this file')
  .option(...FORCE)
  .action(withService(recipe));

async function recipe(
  service: Service,
  sessionId: string,
  words: string[],
  { format, out, force }: { format?: RecipeFormat; out?: string; force?: boolean },
): Promise<void> {
  const needsJson = /\.json$/i.test(out ?? '');
  if (needsJson && format === 'a1111') {
    throw new Error('An a1111 recipe is text, not JSON; name a .txt file, or another --format.');
  }
  const { objectOf, textOf } = await import('../../generators/json-fields.js');
  const { parseInfotext } = await import('../../generators/parse-infotext.js');
  const index = await service.indexOf(sessionId, words.join(' '));
  const path = `${sessionPath(sessionId)}/iterations/${index}/recipe`;
  let content = await service.download(path, { format });
  if (needsJson && !objectOf(content.toString())) {
    content = await service.download(path, { format: 'json' });
  }
  const lacking = textOf(parseInfotext(content.toString())?.fields[NOT_REPRODUCED]);
  if (lacking) console.error(printable(`AUTOMATIC1111 will not reproduce: ${lacking}.`));
  if (out !== undefined) {
    await saveFile(out, content, force);
    console.log(printable(`Saved the recipe of #${index} in ${out}.`));
  } else if (process.stdout.isTTY) {
    console.log(content.toString().split('\n').map(printable).join('\n'));
  } else {
    process.stdout.write(content);
  }
}
