import { objectOf, textOf } from '../../../generators/json-fields.js';
import { parseInfotext } from '../../../generators/parse-infotext.js';
import { NOT_REPRODUCED, type RecipeFormat } from '../../../generators/recipes/recipe-formats.js';
import { sessionPath } from '../../../platform/http/api-path.js';
import { printable } from '../../terminal.js';
import { withService } from '../../with-service.js';
import { fetchFile, saveFile } from './download.js';
import { resolveUnambiguously } from './queries.js';

interface RecipeOptions {
  format?: RecipeFormat;
  out?: string;
  force?: boolean;
}

export async function recipe(
  sessionId: string,
  words: string[],
  { format, out, force }: RecipeOptions,
): Promise<void> {
  const needsJson = /\.json$/i.test(out ?? '');
  if (needsJson && format === 'a1111') {
    throw new Error('An a1111 recipe is text, not JSON; name a .txt file, or another --format.');
  }
  return withService({}, async (service) => {
    const index = await resolveUnambiguously(service, sessionId, words.join(' '));
    const path = `${sessionPath(sessionId)}/iterations/${index}/recipe`;
    let content = await fetchFile(service, format ? `${path}?format=${format}` : path);
    if (needsJson && !objectOf(content.toString())) {
      content = await fetchFile(service, `${path}?format=json`);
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
}
