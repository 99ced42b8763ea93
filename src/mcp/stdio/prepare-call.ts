import { randomUUID } from 'node:crypto';
import type { Connection } from '../../client/connection.js';
import { absolutePath } from '../../common/absolute-path.js';
import { readImageFile } from '../../common/read-image-file.js';
import type { ToolCall } from '../protocol/handlers.js';

/** Makes a call safe to repeat, and makes its paths mean to the service what they mean here. */
export async function prepareCall(params: ToolCall, { isLocal }: Connection): Promise<ToolCall> {
  if (params.name !== 'record-iteration') return params;

  const input = { ...params.arguments };
  input.idempotencyKey ??= randomUUID();
  if (typeof input.imagePath === 'string' && input.imagePath !== '') {
    const path = absolutePath(input.imagePath);
    input.imagePath = path;
    // With an image given twice, the service's refusal is the right answer.
    if (!isLocal && !input.image) {
      input.image = (await readImageFile(path)).toString('base64');
      delete input.imagePath;
    }
  }
  return { ...params, arguments: input };
}
