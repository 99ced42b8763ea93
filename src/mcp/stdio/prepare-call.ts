import { randomUUID } from 'node:crypto';
import type { Connection } from '../../client/connection.js';
import { absolutePath } from '../../common/absolute-path.js';
import { readImageFile } from '../../common/read-image-file.js';
import type { ToolCall } from '../protocol/handlers.js';

type Arguments = Record<string, unknown>;

/** Makes a call safe to repeat, and makes its paths mean to the service what they mean here. */
export async function prepareCall(call: ToolCall, connection: Connection): Promise<ToolCall> {
  const { name, arguments: given = {} } = call;
  switch (name) {
    case 'record-iteration':
      return { name, arguments: await forRecording(given, connection) };
    case 'import-images':
      return { name, arguments: { ...given, paths: absolutePaths(given.paths) } };
    default:
      return call;
  }
}

async function forRecording(given: Arguments, { isLocal }: Connection): Promise<Arguments> {
  const input: Arguments = { ...given, idempotencyKey: given.idempotencyKey ?? randomUUID() };
  if (!isPath(input.imagePath)) return input;

  const imagePath = absolutePath(input.imagePath);
  // With an image given twice, the service's refusal is the right answer.
  if (isLocal || input.image) return { ...input, imagePath };
  const image = (await readImageFile(imagePath)).toString('base64');
  return { ...input, image, imagePath: undefined };
}

/** What is not a list of paths is left as it is, for validation to refuse. */
function absolutePaths(paths: unknown): unknown {
  const list = typeof paths === 'string' ? fromJsonText(paths) : paths;
  return Array.isArray(list) && list.every(isPath) ? list.map(absolutePath) : paths;
}

/** Some hosts send a list as its JSON text. */
function fromJsonText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isPath(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}
