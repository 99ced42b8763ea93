import { readFile, stat } from 'node:fs/promises';
import { codeOf } from '../errors/failure.js';
import { invalid, PentimentoError } from '../errors/pentimento.error.js';
import { checkImageSize } from '../limits.js';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
};

/** Reads a file that a user named as an image, or says why it cannot. */
export async function readImageFile(path: string): Promise<Buffer> {
  const unreadable = (reason: string): PentimentoError =>
    invalid(`'${path}' cannot be read: ${reason}.`);
  const explain = (error: unknown): never => {
    const code = codeOf(error) ?? 'unknown';
    throw unreadable(REASONS[code] ?? `the system answers ${code}`);
  };

  const stats = await stat(path).catch(explain);
  // A pipe or a device would never end.
  if (!stats.isFile())
    throw unreadable(stats.isDirectory() ? 'it is a folder' : 'it is not a file');
  checkImageSize(stats.size);
  return readFile(path).catch(explain);
}
