// The files that a user names on the command line.
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { FormPart } from '../platform/client/post-form.js';
import { codeOf, messageOf } from '../platform/errors/failure.js';
import { absolutePath } from '../platform/files/absolute-path.js';
import { readImageFile } from '../platform/files/read-image-file.js';

export async function imagePart(file: string, field = 'image'): Promise<FormPart> {
  return { field, content: await readImageFile(absolutePath(file)), fileName: basename(file) };
}

export async function saveFile(path: string, content: Buffer, force = false): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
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
