import { decode, type TagDecoder } from 'cborg';
import { isJsonObject, type JsonObject, type JsonValue } from '../platform/text/json.js';
import { nameOf, objectOf, objectsOf, omitUndefined, textOf } from './json-fields.js';
import type { Metadata } from './metadata.js';

/** The start of a JUMBF box that describes CBOR content: its type, and the start of its UUID. */
const CBOR_DESCRIPTION = Buffer.from('jumdcbor');
/** From a description box's start, past its length, type, UUID and flags. */
const LABEL_OFFSET = 25;
const ACTIONS_LABEL = 'c2pa.actions';
const MAX_BOXES = 256;
const MAX_BOX_BYTES = 64 * 1024;

const untagged: TagDecoder = (content): unknown => content();
/** Times and URIs are tagged. */
const TAGS = { 0: untagged, 1: untagged, 32: untagged };

/** IPTC's source types for what a model made, wholly or in part. */
const MADE_BY_MODEL = /trainedAlgorithmicMedia$/i;

/** The model that a file's Content Credentials or IPTC fields name, as hosted services write them. */
export function declaredModel(image: Buffer, metadata: Metadata | undefined): JsonObject {
  const agent = c2paActions(image).findLast(
    ({ digitalSourceType, softwareAgent }) =>
      MADE_BY_MODEL.test(textOf(digitalSourceType) ?? '') && nameOf(softwareAgent) !== undefined,
  )?.softwareAgent;
  const model = nameOf(agent ?? metadata?.text('aisystemused'));
  const modelVersion = agent
    ? textOf(objectOf(agent)?.version)
    : metadata?.text('aisystemversionused');
  return model === undefined ? {} : omitUndefined({ model, modelVersion });
}

/**
 * The actions that a file's Content Credentials record, oldest first. Signatures are not checked.
 * Every image format wraps the same boxes, so they are looked for in the whole file.
 */
function c2paActions(file: Buffer): JsonObject[] {
  const actions: JsonObject[][] = [];
  let found = 0;
  for (let boxes = 0; boxes < MAX_BOXES; boxes++) {
    found = file.indexOf(CBOR_DESCRIPTION, found + 4);
    if (found === -1) break;
    const start = found - 4;
    const label = start + LABEL_OFFSET;
    if (file.toString('latin1', label, label + ACTIONS_LABEL.length) !== ACTIONS_LABEL) continue;
    const content = decodeBox(file.subarray(start + file.readUInt32BE(start)));
    if (isJsonObject(content)) actions.push(objectsOf(content.actions));
  }
  return actions.flat();
}

function decodeBox(box: Buffer): JsonValue | undefined {
  try {
    const length = box.readUInt32BE();
    return length > MAX_BOX_BYTES
      ? undefined
      : (decode(box.subarray(8, length), { tags: TAGS }) as JsonValue);
  } catch {
    // It is damaged, or cut by the end of a JPEG segment.
    return undefined;
  }
}
