import { mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import type { RecipeFormat } from '../../generators/recipes/recipe-formats.js';
import type { Connection } from '../../platform/client/connection.js';
import { download } from '../../platform/client/download.js';
import { codeOf, messageOf } from '../../platform/errors/failure.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import { sessionPath } from '../../platform/http/api-path.js';

/** A recipe, or with no `format` the original picture. */
export interface IterationFile {
  sessionId: string;
  index: number;
  format?: RecipeFormat;
}

/** The usual one first. No other is written, so that a prompt cannot be saved as a script. */
const ENDINGS: Record<string, string[] | undefined> = {
  'image/png': ['.png', '.apng'],
  'image/jpeg': ['.jpg', '.jpeg', '.jfif'],
  'image/webp': ['.webp'],
  'image/avif': ['.avif'],
  'image/gif': ['.gif'],
  'application/json': ['.json'],
  'text/plain': ['.txt'],
};

export function routeOf({ sessionId, index, format }: IterationFile): string {
  return `${sessionPath(sessionId)}/iterations/${index}/${format ? `recipe?format=${format}` : 'image'}`;
}

/** Writes the file on this machine, and gives its path. In a folder it takes a name that is free. */
export async function saveIteration(
  connection: Connection,
  file: IterationFile,
  saveTo: string,
): Promise<string> {
  const { bytes, mimeType } = await download(connection, routeOf(file));
  const endings = ENDINGS[mimeType] ?? [];
  const target = absolutePath(saveTo);
  const found = await stat(target).catch(() => undefined);
  const isFolder = found?.isDirectory() ?? (/[\\/]$/.test(saveTo) || extname(target) === '');
  const [ending = ''] = endings;
  if (!isFolder) {
    if (!endings.includes(extname(target).toLowerCase())) {
      throw invalid(`The file's name must end in ${ending}; or name a folder.`);
    }
    if (await writeNew(target, bytes)) return target;
    const sentence = `${target} exists already; name another file, or a folder.`;
    throw new PentimentoError('CONFLICT', sentence);
  }

  const stem = `${file.sessionId}-${file.index}${file.format?.startsWith('comfyui') ? `.${file.format}` : ''}`;
  for (let copy = 1; ; copy++) {
    const path = join(target, `${stem}${copy > 1 ? ` (${copy})` : ''}${ending}`);
    if (await writeNew(path, bytes)) return path;
  }
}

/** False if the file exists, unless `force` replaces it. */
export async function writeNew(path: string, bytes: Buffer, force = false): Promise<boolean> {
  const refuse = (error: unknown): never => {
    throw invalid(`${path} was not written: ${messageOf(error)}.`);
  };
  await mkdir(dirname(path), { recursive: true }).catch(refuse);
  return writeFile(path, bytes, { flag: force ? 'w' : 'wx' }).then(
    () => true,
    (error: unknown) => codeOf(error) !== 'EEXIST' && refuse(error),
  );
}
