import { basename } from 'node:path';
import type { FormPart } from '../platform/client/post-form.js';
import { absolutePath } from '../platform/files/absolute-path.js';
import { readImageFile } from '../platform/files/read-image-file.js';

/** The picture that the user named, as a part of a form. */
export async function imagePart(file: string, field = 'image'): Promise<FormPart> {
  return { field, content: await readImageFile(absolutePath(file)), fileName: basename(file) };
}
