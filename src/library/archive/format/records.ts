import { z } from 'zod';
import { INPUT_ROLES, OPERATIONS, PARENT_BY, RATINGS } from '../../../generators/provenance.js';
import { IMAGE_TYPES } from '../../../images/image.js';
import { invalid, PentimentoError } from '../../../platform/errors/pentimento.error.js';
import { textFault } from '../../../platform/input/fields.js';
import { objectFault } from '../../../platform/input/object-field.js';
import { formatBytes, LIMITS } from '../../../platform/limits.js';
import { withoutStoredSecrets } from '../../../platform/secrets/stored-secrets.js';
import { isJsonObject, type JsonObject, tryParseJson } from '../../../platform/text/json.js';
import type { Session } from '../../../sessions/entities/session.entity.js';
import {
  ITERATION_DEFAULTS,
  type LabelledIteration,
} from '../../../sessions/iterations/iteration.js';
import { labelFault } from '../../../sessions/labels/label-name.js';
import { SESSION_ID } from '../../../sessions/session-id.js';
import { FORMAT_VERSION, PAGE_ITERATIONS } from './layout.js';

/** An erased iteration keeps its place, and the hash that stops an import from bringing it back. */
export interface IterationRecord extends LabelledIteration {
  sidecars: { name: string; hash: string }[];
  erased: boolean;
  imageHash: string | null;
}

export type SessionRecord = Omit<z.infer<typeof SESSION>, 'metadata'> & Pick<Session, 'metadata'>;
export type EndRecord = z.infer<typeof END>;

/** Twice the largest real record. Without a limit, parsing a crafted one could take gigabytes. */
const RECORD_BYTES = 2 * 1024 * 1024;
const LISTED_HASH_BYTES = 80;

/** What a record of version 1 lacks. It did not say which fields were given. */
const VERSION_1_DEFAULTS = { ...ITERATION_DEFAULTS, given: null, sidecars: [] };

const text = z.string().refine((value) => !textFault(value));
const count = z.int32().nonnegative();
const hash = z.string().regex(/^[\da-f]{64}$/);
const rating = z.literal(RATINGS);
const size = { width: count.positive(), height: count.positive() };
const image = z.strictObject({ hash, mimeType: z.enum(IMAGE_TYPES), byteLength: count, ...size });
const metadata = z.custom<JsonObject>((value) => !objectFault(value, LIMITS.metadataBytes));
/** The database's driver would read 29 February of the year 0 back as 1 March. */
const time = text
  .refine((value) => new Date(value).toJSON() === value)
  .transform((value) => new Date(value))
  .refine((date) => date.getUTCFullYear() >= 1, 'before the year 1');

/** Generous, because recording counts as one character what may be several UTF-16 code units. */
const textUpTo = (characters: number): z.ZodString => text.max(3 * characters);

/** Unlike `z.array`, it stops at the first fault, of which a crafted list can have a million. */
const listOf = <Item>(item: z.ZodType<Item>, maxLength = Infinity): z.ZodType<Item[]> =>
  z.custom<Item[]>(
    (list) =>
      Array.isArray(list) &&
      list.length <= maxLength &&
      list.every((one) => item.safeParse(one).success),
  );

const SESSION = z.strictObject({
  id: text.regex(SESSION_ID.pattern),
  name: text.regex(new RegExp(`^.{1,${2 * LIMITS.nameCharacters}}$`, 'su')),
  metadata: metadata.nullable().default(null),
  iterationCount: count,
  currentIndex: count.nullable(),
  rolledBack: z.boolean().nullable().default(null),
  createdAt: time,
  updatedAt: time,
});

const INPUT = z.strictObject({
  role: z.enum(INPUT_ROLES),
  fileName: text.nullable(),
  imageHash: hash.nullable(),
  index: count.optional(),
  image: image.optional(),
});

const ITERATION: z.ZodType<IterationRecord> = z.strictObject({
  index: count,
  erased: z.boolean(),
  prompt: textUpTo(LIMITS.promptCharacters),
  dimensions: z.strictObject(size),
  parameters: z
    .custom<JsonObject>((value) => isJsonObject(value) && isStorable(value))
    .refine((value) => JSON.stringify(value).length <= LIMITS.parametersBytes),
  timestamp: time,
  parentIndex: count.nullable(),
  labels: listOf(text.refine((label) => !labelFault(label))),
  source: z
    .strictObject({ generator: text.nullable(), fileName: text.nullable(), path: text.optional() })
    .nullable(),
  imageHash: hash.nullable(),
  image: image.nullable(),
  operation: z.enum(OPERATIONS),
  revisedPrompt: textUpTo(LIMITS.promptCharacters).nullable(),
  inputs: listOf(INPUT, LIMITS.inputs),
  parentBy: z.enum(PARENT_BY),
  rating,
  note: textUpTo(LIMITS.noteCharacters).nullable(),
  metadata: metadata.nullable().default(null),
  given: listOf(text).nullable(),
  fileRatings: listOf(z.strictObject({ path: text, rating }))
    .nullable()
    .default(null),
  sidecars: listOf(z.strictObject({ name: textUpTo(255), hash }), LIMITS.sidecars),
});

const END = z.strictObject({ checksum: hash, missingImages: listOf(hash) });

export function invalidArchive(fault: string): PentimentoError {
  return invalid(
    `The archive cannot be used, as ${fault}; nothing was changed, so use a whole file made by 'pentimento export'.`,
  );
}

export function readObject(text: string, file: string, maxBytes = RECORD_BYTES): JsonObject {
  if (text.length > maxBytes) {
    throw invalidArchive(`${file} has a record of more than ${formatBytes(maxBytes)}`);
  }
  const value = tryParseJson(text);
  if (isJsonObject(value)) return value;
  throw invalidArchive(`${file} is not the JSON that it should be`);
}

export function toSessionRecord(session: SessionRecord): SessionRecord {
  const { id, name, metadata, iterationCount, currentIndex, rolledBack, createdAt, updatedAt } =
    session;
  return { id, name, metadata, iterationCount, currentIndex, rolledBack, createdAt, updatedAt };
}

export function readSession(bytes: Buffer, file: string): SessionRecord {
  return read(readObject(bytes.toString(), file), SESSION, file);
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
  const defaults = version === 1 ? VERSION_1_DEFAULTS : {};
  return lines.map((line, at) => {
    const record = { ...defaults, ...readObject(line, file) };
    return withoutStoredSecrets(read(record, ITERATION, `line ${at + 1} of ${file}`));
  });
}

export function readEnd(bytes: Buffer, file: string, maxMissing: number): EndRecord {
  const maxBytes = RECORD_BYTES + maxMissing * LISTED_HASH_BYTES;
  return read(readObject(bytes.toString(), file, maxBytes), END, file);
}

function read<Fields>(record: JsonObject, shape: z.ZodType<Fields>, file: string): Fields {
  const { data, error } = shape.safeParse(record, { error: () => 'not valid' });
  if (!error) return data;
  const [issue] = error.issues;
  const unknown = issue?.code === 'unrecognized_keys' ? issue.keys[0] : undefined;
  const field = String(issue?.path[0] ?? unknown);
  const fault = issue?.path.length === 0 ? 'unknown' : field in record ? issue?.message : 'missing';
  throw invalidArchive(`'${field.slice(0, 60)}' in ${file} is ${fault}`);
}

function isStorable(value: unknown, depth = 1): boolean {
  if (typeof value !== 'object' || value === null) return !textFault(value);
  return (
    depth <= LIMITS.parametersDepth &&
    Object.entries(value).every(([key, inner]) => !textFault(key) && isStorable(inner, depth + 1))
  );
}
