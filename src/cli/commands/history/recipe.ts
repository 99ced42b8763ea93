import { writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { readText } from '../../../client/connection.js';
import { readJson } from '../../../client/read-reply.js';
import { codeOf, messageOf } from '../../../common/failure.js';
import { sessionPath } from '../../../common/http/api-path.js';
import type { RecipeFormat } from '../../../recipes/recipe-formats.js';
import { printable } from '../../terminal.js';
import { withService } from '../../with-service.js';
import { certainIndex } from './queries.js';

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
    const index = await certainIndex(service, sessionId, words.join(' '));
    const path = `${sessionPath(sessionId)}/iterations/${index}/recipe${format ? `?format=${format}` : ''}`;
    const text = await service.send({ method: 'GET', path }, readRecipe);
    if (out !== undefined) {
      await save(out, text, force);
      console.log(printable(`Saved the recipe of #${index} in ${out}.`));
    } else if (process.stdout.isTTY) {
      console.log(text.split('\n').map(printable).join('\n'));
    } else {
      process.stdout.write(text);
    }
  });
}

async function readRecipe(response: IncomingMessage): Promise<string> {
  if (response.statusCode === 200) return readText(response);
  await readJson(response);
  throw new Error(`The service answered with HTTP ${response.statusCode ?? 0}.`);
}

async function save(path: string, text: string, force = false): Promise<void> {
  try {
    await writeFile(path, text, { flag: force ? 'w' : 'wx' });
  } catch (cause) {
    const reason =
      codeOf(cause) === 'EEXIST'
        ? 'it exists; name another file, or replace it with --force'
        : messageOf(cause);
    throw new Error(`${path} was not written: ${reason}.`, { cause });
  }
}
