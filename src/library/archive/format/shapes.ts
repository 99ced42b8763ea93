// Validators from which the shapes of an archive's records are built.
import { textFault } from '../../../platform/input/fields.js';
import { LIMITS } from '../../../platform/limits.js';
import { isJsonObject, type JsonObject } from '../../../platform/text/json.js';

export type Validator = (value: unknown) => boolean;
export type Shape<Record> = { [Field in keyof Record]-?: Validator };

/** Postgres counts from 4713 BC. */
const EARLIEST_YEAR = -4712;

export const isText = (value: unknown): value is string =>
  typeof value === 'string' && !textFault(value);

export const isCount: Validator = (value) =>
  Number.isInteger(value) && value === (Number(value) & 0x7fffffff);

/** Generous, because recording counts as one character what may be several UTF-16 code units. */
export const textUpTo =
  (characters: number): Validator =>
  (value) =>
    isText(value) && value.length <= 3 * characters;

export const matching =
  (pattern: RegExp): Validator =>
  (value) =>
    isText(value) && pattern.test(value);

export const oneOf =
  (choices: readonly unknown[]): Validator =>
  (value) =>
    choices.includes(value);

export const orNull =
  (isValid: Validator): Validator =>
  (value) =>
    value === null || isValid(value);

export const optional =
  (isValid: Validator): Validator =>
  (value) =>
    value === undefined || isValid(value);

export const arrayOf =
  (isValid: Validator, maxLength = Infinity): Validator =>
  (value) =>
    Array.isArray(value) && value.length <= maxLength && value.every(isValid);

export const objectOf =
  (shape: Record<string, Validator>): Validator =>
  (value) =>
    isJsonObject(value) && findInvalidField(value, shape) === undefined;

export const isHash = matching(/^[\da-f]{64}$/);

export const isTime: Validator = (value) =>
  isText(value) &&
  new Date(value).getUTCFullYear() >= EARLIEST_YEAR &&
  new Date(value).toISOString() === value;

export function isStorable(value: unknown, depth = 1): boolean {
  if (typeof value !== 'object' || value === null) return !textFault(value);
  return (
    depth <= LIMITS.parametersDepth &&
    Object.entries(value).every(([key, inner]) => isText(key) && isStorable(inner, depth + 1))
  );
}

export function findInvalidField(
  record: JsonObject,
  shape: Record<string, Validator>,
): string | undefined {
  return (
    Object.entries(shape).find(([name, isValid]) => !isValid(record[name]))?.[0] ??
    Object.keys(record).find((name) => !Object.hasOwn(shape, name))
  );
}
