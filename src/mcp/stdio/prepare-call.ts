import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { storableName } from '../../library/files/file-names.js';
import { fetchImage } from '../../library/recording/fetch-image.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import { readImageFile } from '../../platform/files/read-image-file.js';
import { isJsonObject, tryParseJson } from '../../platform/text/json.js';
import type { ToolCall } from '../protocol/handler.js';

type Arguments = Record<string, unknown>;

interface RelayContext {
  /** Whether the service can read this machine's files. */
  isLocal: boolean;
  /** This process's own setting. The service may have been started with another. */
  fetchHosts: readonly string[];
}

/** Makes a call safe to repeat, and its paths and URLs mean the same to the service as to us. */
export async function prepareCall(call: ToolCall, context: RelayContext): Promise<ToolCall> {
  const { name, arguments: given = {} } = call;
  switch (name) {
    case 'record-iteration':
      return { name, arguments: await forRecording(given, context) };
    case 'rerun-iteration':
      return {
        name,
        arguments: { ...given, idempotencyKey: given.idempotencyKey ?? randomUUID() },
      };
    case 'import-images':
      return { name, arguments: { ...given, paths: absolutePaths(given.paths) } };
    case 'annotate-iteration':
    case 'search-iterations':
      return { name, arguments: (await inlineImage(given, context)).fields };
    default:
      return call;
  }
}

async function forRecording(given: Arguments, context: RelayContext): Promise<Arguments> {
  const withNamedImage = async (source: Arguments): Promise<Arguments> => {
    const { fields, name } = await inlineImage(source, context);
    return name ? { ...fields, fileName: fields.fileName ?? storableName(name) } : fields;
  };
  const input = await withNamedImage(given);
  const inputs = listOf(given.inputs, isJsonObject);
  if (inputs) {
    const prepared: Arguments[] = [];
    // One at a time, so that the first refusal ends the downloads.
    for (const source of inputs) prepared.push(await withNamedImage(source));
    input.inputs = prepared;
  }
  return { ...input, idempotencyKey: given.idempotencyKey ?? randomUUID() };
}

/** Puts the image's bytes in place of a path or URL that the service should not open itself. */
async function inlineImage(
  given: Arguments,
  { isLocal, fetchHosts }: RelayContext,
): Promise<{ fields: Arguments; name?: string }> {
  const { imagePath, imageUrl, ...rest } = given;
  // With an image given twice, the service's refusal is the right answer.
  if ([given.image, imagePath, imageUrl].filter(Boolean).length > 1) return { fields: given };

  if (isText(imagePath)) {
    const path = absolutePath(imagePath);
    if (isLocal) return { fields: { ...given, imagePath: path } };
    const bytes = await readImageFile(path);
    return { fields: { ...rest, image: asDataUrl(bytes) }, name: basename(path) };
  }
  if (!isText(imageUrl) || fetchHosts.length === 0) return { fields: given };
  const { bytes, name } = await fetchImage(imageUrl, fetchHosts);
  return { fields: { ...rest, image: asDataUrl(bytes) }, name };
}

/** As bare base64, an empty file would count as no image at all, and be passed over. */
function asDataUrl(bytes: Buffer): string {
  return `data:;base64,${bytes.toString('base64')}`;
}

function absolutePaths(paths: unknown): unknown {
  return listOf(paths, isText)?.map(absolutePath) ?? paths;
}

/** Some hosts send a list as its JSON text. Anything else is left for validation to refuse. */
function listOf<Item>(value: unknown, isItem: (item: unknown) => item is Item): Item[] | undefined {
  const list: unknown = typeof value === 'string' ? tryParseJson(value) : value;
  return Array.isArray(list) && list.every(isItem) ? list : undefined;
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}
