import { sessionPath } from '../../../common/http/api-path.js';
import type { RecipeFormat } from '../../../recipes/recipe-formats.js';
import { printable } from '../../terminal.js';
import { withService } from '../../with-service.js';
import { fetchFile, saveFile } from './download.js';
import { resolveUnambiguously } from './queries.js';

interface RecipeOptions {
  format?: RecipeFormat;
  out?: string;
  force?: boolean;
}

export function recipe(
  sessionId: string,
  words: string[],
  { format, out, force }: RecipeOptions,
): Promise<void> {
  return withService({}, async (service) => {
    const index = await resolveUnambiguously(service, sessionId, words.join(' '));
    const path = `${sessionPath(sessionId)}/iterations/${index}/recipe${format ? `?format=${format}` : ''}`;
    const content = await fetchFile(service, path);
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
