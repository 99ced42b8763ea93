// The files that a user names on the command line.
import { basename } from 'node:path';
import { writeNew } from '../library/recipes/save-iteration.js';
import type { FormPart } from '../platform/client/post-form.js';
import { absolutePath } from '../platform/files/absolute-path.js';
import { readImageFile } from '../platform/files/read-image-file.js';

export async function imagePart(file: string, field = 'image'): Promise<FormPart> {
  return { field, content: await readImageFile(absolutePath(file)), fileName: basename(file) };
}

export async function saveFile(path: string, content: Buffer, force = false): Promise<void> {
  if (await writeNew(path, content, force)) return;
  throw new Error(
    `${path} was not written: it exists; name another file, or replace it with --force.`,
  );
}
