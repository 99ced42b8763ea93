import { writeFile } from 'node:fs/promises';
import { codeOf, messageOf } from '../platform/errors/failure.js';

export async function saveFile(path: string, content: Buffer, force = false): Promise<void> {
  try {
    await writeFile(path, content, { flag: force ? 'w' : 'wx' });
  } catch (cause) {
    const reason =
      codeOf(cause) === 'EEXIST'
        ? 'it exists; name another file, or replace it with --force'
        : messageOf(cause);
    throw new Error(`${path} was not written: ${reason}.`, { cause });
  }
}
