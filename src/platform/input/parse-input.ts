import type { Type } from '@nestjs/common';
import { DECORATORS } from '@nestjs/swagger';
import { validateSync, type ValidationError } from 'class-validator';
import { invalid } from '../errors/pentimento.error.js';
import { isJsonObject, tryParseJson } from '../text/json.js';

interface Problem {
  field: string;
  problem: string;
}

/** A field as its decorator declared it to Swagger. */
interface FieldType {
  type?: unknown;
  format?: string;
  isArray?: boolean;
  nullable?: boolean;
  maxItems?: number;
}

type FieldTypes = Map<string, FieldType>;

const MAX_PROBLEMS = 10;
const fieldTypesByDto = new Map<Type, FieldTypes>();

/**
 * Turns a query, a body or a tool's arguments into a valid DTO, or throws `VALIDATION_FAILED`.
 * It stands in for class-transformer, which rewrites the keys of free-form objects (`__proto__`,
 * `constructor`) and recurses into them without limit.
 */
export function parseInput<Dto extends object>(type: Type<Dto>, raw: unknown): Dto {
  const given = raw ?? {};
  if (!isJsonObject(given) || Buffer.isBuffer(given)) {
    throw invalid('The input must be a JSON object.');
  }
  const problems: Problem[] = [];
  const dto = instantiate(type, given, '', problems);
  problems.push(...problemsOf(validateSync(dto, { stopAtFirstError: true }), ''));
  if (problems.length === 0) return dto;

  const shown = problems.slice(0, MAX_PROBLEMS);
  const sentence = `${shown.map(({ problem }) => problem).join('; ')}.`;
  throw invalid(sentence, { problems: shown });
}

function instantiate<Dto extends object>(
  type: Type<Dto>,
  given: object,
  path: string,
  problems: Problem[],
): Dto {
  const fields = fieldTypesOf(type);
  const dto = new type();
  for (const [name, raw] of Object.entries(given)) {
    const declared = fields.get(name);
    if (!declared) {
      // Refused rather than dropped: a misspelt `parameters` would otherwise be lost unnoticed.
      const field = path + name.slice(0, 60).toWellFormed();
      const known = [...fields.keys()].join(', ');
      problems.push({ field, problem: `'${field}' is not a known field (those are ${known})` });
      continue;
    }
    const value: unknown = typeof raw === 'string' ? fromText(raw, declared) : raw;
    if (value === undefined || (value === null && !declared.nullable)) continue;
    Reflect.set(dto, name, withNestedDtos(value, declared, path + name, problems));
  }
  return dto;
}

function withNestedDtos(
  value: unknown,
  { type, isArray, maxItems = Infinity }: FieldType,
  path: string,
  problems: Problem[],
): unknown {
  if (!isDto(type)) return value;
  const nested = (item: unknown, at: string): unknown =>
    isJsonObject(item) ? instantiate(type, item, `${at}.`, problems) : item;
  if (!isArray) return nested(value, path);
  const isList = Array.isArray(value) && value.length <= maxItems;
  return isList ? value.map((item, position) => nested(item, `${path}.${position}`)) : value;
}

/** Queries, forms and some MCP hosts send numbers, booleans and objects as their JSON text. */
function fromText(text: string, { type, format, isArray, nullable }: FieldType): unknown {
  const isInteger = type === 'integer' && !isArray;
  const isJson =
    format === 'json' ||
    isArray ||
    type === Boolean ||
    type === 'object' ||
    type === 'array' ||
    isDto(type);
  if (!isInteger && !isJson) return text;
  if (text.trim() === '') return undefined;
  if (nullable && text.trim() === 'null') return null;
  if (isInteger) return /^\s*[+-]?\d+(\.0*)?\s*$/.test(text) ? Number(text) : text;
  const json = tryParseJson(text);
  return json === undefined ? text : json;
}

export function isDto(type: unknown): type is Type<object> {
  return typeof type === 'function' && fieldTypesOf(type as Type).size > 0;
}

function fieldTypesOf(type: Type): FieldTypes {
  const known = fieldTypesByDto.get(type);
  if (known) return known;
  const { API_MODEL_PROPERTIES: FIELD, API_MODEL_PROPERTIES_ARRAY: NAMES } = DECORATORS;
  const prototype = (type.prototype ?? {}) as object;
  const fields: FieldTypes = new Map();
  for (const prefixed of (Reflect.getMetadata(NAMES, prototype) ?? []) as string[]) {
    const name = prefixed.slice(':'.length);
    fields.set(name, Reflect.getMetadata(FIELD, prototype, name) as FieldType);
  }
  fieldTypesByDto.set(type, fields);
  return fields;
}

function problemsOf(errors: ValidationError[], path: string): Problem[] {
  return errors.flatMap(({ property, constraints, children }) => {
    const [message] = Object.values(constraints ?? {});
    return message === undefined
      ? problemsOf(children ?? [], `${path}${property}.`)
      : [{ field: path + property, problem: path + message }];
  });
}
