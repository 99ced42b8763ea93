import { textFault } from '../../common/input/fields.js';
import { isJsonObject, type JsonObject, parseJson } from '../../common/json.js';
import { formatBytes, LIMITS } from '../../common/limits.js';
import { PentimentoError } from '../../common/pentimento.error.js';
import type { Iteration } from '../../sessions/iteration.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import { PAGE_ITERATIONS } from './layout.js';

export interface SessionRecord {
  id: string;
  name: string;
  iterationCount: number;
  currentIndex: number | null;
  createdAt: Date;
  updatedAt: Date;
}

/** An erased iteration keeps its place, and the hash that stops an import from bringing it back. */
export interface IterationRecord extends Iteration {
  erased: boolean;
  imageHash: string | null;
}

export interface EndRecord {
  checksum: string;
  missingImages: string[];
}

type Test = (value: unknown) => boolean;
type Shape<Record> = { [Field in keyof Record]: Test };

const LABEL = /^(?!(current|previous|latest|first)$)[a-z0-9-]{1,64}$/;
/** Postgres counts from 4713 BC. */
const EARLIEST_YEAR = -4712;
/** Twice the largest iteration. A whole entry of tiny JSON values would take gigabytes to parse. */
const RECORD_BYTES = 2 * 1024 * 1024;
const LISTED_HASH_BYTES = 80;

const isText = (value: unknown): value is string => typeof value === 'string' && !textFault(value);
const isCount: Test = (value) => Number.isInteger(value) && value === (Number(value) & 0x7fffffff);
const isSide: Test = (value) => isCount(value) && value !== 0;
const matching =
  (pattern: RegExp): Test =>
  (value) =>
    isText(value) && pattern.test(value);
const orNull =
  (test: Test): Test =>
  (value) =>
    value === null || test(value);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const isHash = matching(/^[\da-f]{64}$/);

const isTime: Test = (value) =>
  isText(value) &&
  new Date(value).getUTCFullYear() >= EARLIEST_YEAR &&
  new Date(value).toISOString() === value;

const shaped =
  (shape: Record<string, Test>): Test =>
  (value) =>
    isJsonObject(value) && faultyField(value, shape) === undefined;

function isStorable(value: unknown, depth = 1): boolean {
  if (typeof value !== 'object' || value === null) return !textFault(value);
  return (
    depth <= LIMITS.parametersDepth &&
    Object.entries(value).every(([key, inner]) => isText(key) && isStorable(inner, depth + 1))
  );
}

const SESSION: Shape<SessionRecord> = {
  id: matching(SESSION_ID.pattern),
  name: matching(new RegExp(`^.{1,${2 * LIMITS.nameCharacters}}$`, 'su')),
  iterationCount: isCount,
  currentIndex: orNull(isCount),
  createdAt: isTime,
  updatedAt: isTime,
};

const ITERATION: Shape<IterationRecord> = {
  index: isCount,
  erased: (value) => typeof value === 'boolean',
  // The limit counts a character as one even where it takes several code units.
  prompt: (value) => isText(value) && value.length <= 3 * LIMITS.promptCharacters,
  dimensions: shaped({ width: isSide, height: isSide }),
  parameters: (value) =>
    isJsonObject(value) &&
    isStorable(value) &&
    JSON.stringify(value).length <= LIMITS.parametersBytes,
  timestamp: isTime,
  parentIndex: orNull(isCount),
  labels: listOf(matching(LABEL)),
  source: orNull(shaped({ generator: orNull(isText), fileName: orNull(isText) })),
  imageHash: orNull(isHash),
  image: orNull(
    shaped({
      hash: isHash,
      mimeType: matching(/^image\/(png|jpeg|webp|avif|gif)$/),
      byteLength: isCount,
      width: isSide,
      height: isSide,
    }),
  ),
};

const END: Shape<EndRecord> = { checksum: isHash, missingImages: listOf(isHash) };

export function damaged(fault: string): PentimentoError {
  return new PentimentoError(
    'VALIDATION_FAILED',
    `The archive cannot be used, as ${fault}; nothing was changed, so use a whole file made by 'pentimento export'.`,
  );
}

export function readObject(text: string, file: string, mostBytes = RECORD_BYTES): JsonObject {
  if (text.length > mostBytes) {
    throw damaged(`${file} has a record of more than ${formatBytes(mostBytes)}`);
  }
  try {
    const value = parseJson(text);
    if (isJsonObject(value)) return value;
  } catch {
    // Refused below, like JSON of another kind.
  }
  throw damaged(`${file} is not the JSON that it should be`);
}

export function readSession(bytes: Buffer, file: string): SessionRecord {
  const session = read(bytes.toString(), SESSION, file);
  const { createdAt, updatedAt } = session;
  return { ...session, createdAt: new Date(createdAt), updatedAt: new Date(updatedAt) };
}

export function readPage(bytes: Buffer, file = 'a page of iterations'): IterationRecord[] {
  const lines = bytes
    .toString()
    .trimEnd()
    .split('\n', PAGE_ITERATIONS + 1);
  if (lines.length > PAGE_ITERATIONS) {
    throw damaged(`${file} has more than ${PAGE_ITERATIONS} iterations`);
  }
  return lines.map((line) => {
    const iteration = read(line, ITERATION, file);
    return { ...iteration, timestamp: new Date(iteration.timestamp) };
  });
}

export function readEnd(bytes: Buffer, file: string, mostMissing: number): EndRecord {
  return read(bytes.toString(), END, file, RECORD_BYTES + mostMissing * LISTED_HASH_BYTES);
}

/** The record with its fields in the order of `shape`, so that equal records are equal as text. */
function read<Fields>(
  text: string,
  shape: Shape<Fields>,
  file: string,
  mostBytes?: number,
): Fields {
  const record = readObject(text, file, mostBytes);
  const field = faultyField(record, shape);
  if (field !== undefined) {
    throw damaged(`'${field.slice(0, 60)}' in ${file} is missing, unknown or not valid`);
  }
  return Object.fromEntries(Object.keys(shape).map((name) => [name, record[name]])) as Fields;
}

function faultyField(record: JsonObject, shape: Record<string, Test>): string | undefined {
  return (
    Object.entries(shape).find(([name, test]) => !test(record[name]))?.[0] ??
    Object.keys(record).find((name) => !Object.hasOwn(shape, name))
  );
}
