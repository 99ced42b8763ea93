import {
  NOT_REPRODUCED,
  RECIPE_FORMATS,
  type RecipeFormat,
} from '../../generators/recipes/recipe-formats.js';
import { FORCE, REFERENCE, sessionCommand } from '../command.js';
import { saveFile } from '../files.js';
import { printable } from '../terminal.js';

interface Options {
  format?: RecipeFormat;
  out?: string;
  force?: boolean;
}

export const recipeCommand = sessionCommand(
  'recipe',
  'print or save what takes an iteration back to a generator',
)
  .argument('<reference...>', REFERENCE)
  .choice('--format <format>', 'by default, the first that it has', RECIPE_FORMATS)
  .option('--out <file>', 'save it in this file')
  .option(...FORCE)
  .runs(async (session, words: string[], { format, out, force }: Options) => {
    const needsJson = /\.json$/i.test(out ?? '');
    if (needsJson && format === 'a1111') {
      throw new Error('An a1111 recipe is text, not JSON; name a .txt file, or another --format.');
    }
    const { objectOf, textOf } = await import('../../generators/json-fields.js');
    const { parseInfotext } = await import('../../generators/parse-infotext.js');
    const index = await session.indexOf(words.join(' '));
    const path = `/iterations/${index}/recipe`;
    let content = await session.download(path, { format });
    if (needsJson && !objectOf(content.toString())) {
      content = await session.download(path, { format: 'json' });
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
  });
