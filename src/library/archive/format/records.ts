import { INPUT_ROLES, OPERATIONS, PARENT_BY, RATINGS } from '../../../generators/provenance.js';
import { IMAGE_TYPES } from '../../../images/image.js';
import { PentimentoError } from '../../../platform/errors/pentimento.error.js';
import { objectFault } from '../../../platform/input/object-field.js';
import { formatBytes, LIMITS } from '../../../platform/limits.js';
import { withoutStoredSecrets } from '../../../platform/secrets/stored-secrets.js';
import { isJsonObject, type JsonObject, parseJson } from '../../../platform/text/json.js';
import {
  ITERATION_DEFAULTS,
  type LabelledIteration,
} from '../../../sessions/iterations/iteration.js';
import { labelFault } from '../../../sessions/labels/label-name.js';
import { SESSION_ID } from '../../../sessions/session-id.js';
import { FORMAT_VERSION, PAGE_ITERATIONS } from './layout.js';
import {
  findInvalidField,
  isCount,
  isHash,
  isStorable,
  isText,
  isTime,
  arrayOf,
  matching,
  oneOf,
  optional,
  orNull,
  type Shape,
  objectOf,
  type Validator,
  textUpTo,
} from './shapes.js';

export interface SessionRecord {
  id: string;
  name: string;
  metadata: object | null;
  iterationCount: number;
  currentIndex: number | null;
  rolledBack: boolean | null;
  createdAt: Date;
  updatedAt: Date;
}

/** An erased iteration keeps its place, and the hash that stops an import from bringing it back. */
export interface IterationRecord extends LabelledIteration {
  sidecars: { name: string; hash: string }[];
  erased: boolean;
  imageHash: string | null;
}

export interface EndRecord {
  checksum: string;
  missingImages: string[];
}

/** Twice the largest real record. Without a limit, parsing a crafted one could take gigabytes. */
const RECORD_BYTES = 2 * 1024 * 1024;
const LISTED_HASH_BYTES = 80;

/** What a record of version 1 lacks. It did not say which fields were given. */
const VERSION_1_DEFAULTS = { ...ITERATION_DEFAULTS, given: null, sidecars: [] };

const isPositive: Validator = (value) => isCount(value) && value !== 0;
const isLabel: Validator = (value) => typeof value === 'string' && labelFault(value) === undefined;
const isMetadata = orNull((value) => !objectFault(value, LIMITS.metadataBytes));
const isImage = objectOf({
  hash: isHash,
  mimeType: oneOf(IMAGE_TYPES),
  byteLength: isCount,
  width: isPositive,
  height: isPositive,
});
const isInput = objectOf({
  role: oneOf(INPUT_ROLES),
  fileName: orNull(isText),
  imageHash: orNull(isHash),
  index: optional(isCount),
  image: optional(isImage),
});

const SESSION: Shape<SessionRecord> = {
  id: matching(SESSION_ID.pattern),
  name: matching(new RegExp(`^.{1,${2 * LIMITS.nameCharacters}}$`, 'su')),
  metadata: isMetadata,
  iterationCount: isCount,
  currentIndex: orNull(isCount),
  rolledBack: oneOf([true, false, null]),
  createdAt: isTime,
  updatedAt: isTime,
};

const ITERATION: Shape<IterationRecord> = {
  index: isCount,
  erased: (value) => typeof value === 'boolean',
  prompt: textUpTo(LIMITS.promptCharacters),
  dimensions: objectOf({ width: isPositive, height: isPositive }),
  parameters: (value) =>
    isJsonObject(value) &&
    isStorable(value) &&
    JSON.stringify(value).length <= LIMITS.parametersBytes,
  timestamp: isTime,
  parentIndex: orNull(isCount),
  labels: arrayOf(isLabel),
  source: orNull(
    objectOf({ generator: orNull(isText), fileName: orNull(isText), path: optional(isText) }),
  ),
  imageHash: orNull(isHash),
  image: orNull(isImage),
  operation: oneOf(OPERATIONS),
  revisedPrompt: orNull(textUpTo(LIMITS.promptCharacters)),
  inputs: arrayOf(isInput, LIMITS.inputs),
  parentBy: oneOf(PARENT_BY),
  rating: oneOf(RATINGS),
  note: orNull(textUpTo(LIMITS.noteCharacters)),
  metadata: isMetadata,
  given: orNull(arrayOf(isText)),
  fileRatings: orNull(arrayOf(objectOf({ path: isText, rating: oneOf(RATINGS) }))),
  sidecars: arrayOf(objectOf({ name: textUpTo(255), hash: isHash }), LIMITS.sidecars),
};

const END: Shape<EndRecord> = { checksum: isHash, missingImages: arrayOf(isHash) };

export function invalidArchive(fault: string): PentimentoError {
  return new PentimentoError(
    'VALIDATION_FAILED',
    `The archive cannot be used, as ${fault}; nothing was changed, so use a whole file made by 'pentimento export'.`,
  );
}

export function readObject(text: string, file: string, maxBytes = RECORD_BYTES): JsonObject {
  if (text.length > maxBytes) {
    throw invalidArchive(`${file} has a record of more than ${formatBytes(maxBytes)}`);
  }
  try {
    const value = parseJson(text);
    if (isJsonObject(value)) return value;
  } catch {
    // Refused below, like JSON of another kind.
  }
  throw invalidArchive(`${file} is not the JSON that it should be`);
}

export function toSessionRecord(session: SessionRecord): SessionRecord {
  const { id, name, metadata, iterationCount, currentIndex, rolledBack, createdAt, updatedAt } =
    session;
  return { id, name, metadata, iterationCount, currentIndex, rolledBack, createdAt, updatedAt };
}

export function readSession(bytes: Buffer, file: string): SessionRecord {
  const record = { rolledBack: null, metadata: null, ...readObject(bytes.toString(), file) };
  const session = read(record, SESSION, file);
  const { createdAt, updatedAt } = session;
  return { ...session, createdAt: new Date(createdAt), updatedAt: new Date(updatedAt) };
}

export function readPage(
  bytes: Buffer,
  file = 'a page of iterations',
  version: number = FORMAT_VERSION,
): IterationRecord[] {
  const lines = bytes
    .toString()
    .trimEnd()
    .split('\n', PAGE_ITERATIONS + 1);
  if (lines.length > PAGE_ITERATIONS) {
    throw invalidArchive(`${file} has more than ${PAGE_ITERATIONS} iterations`);
  }
  return lines.map((line) => {
    const record = { fileRatings: null, metadata: null, ...readObject(line, file) };
    const iteration = read(
      version === 1 ? { ...VERSION_1_DEFAULTS, ...record } : record,
      ITERATION,
      file,
    );
    return withoutStoredSecrets({ ...iteration, timestamp: new Date(iteration.timestamp) });
  });
}

export function readEnd(bytes: Buffer, file: string, maxMissing: number): EndRecord {
  const maxBytes = RECORD_BYTES + maxMissing * LISTED_HASH_BYTES;
  return read(readObject(bytes.toString(), file, maxBytes), END, file);
}

/** The record with its fields in the order of `shape`, so that equal records are equal as text. */
function read<Fields>(record: JsonObject, shape: Shape<Fields>, file: string): Fields {
  const field = findInvalidField(record, shape);
  if (field !== undefined) {
    throw invalidArchive(`'${field.slice(0, 60)}' in ${file} is missing, unknown or not valid`);
  }
  return Object.fromEntries(Object.keys(shape).map((name) => [name, record[name]])) as Fields;
}
