import { formatBytes, LIMITS } from '../limits.js';
import { isJsonObject, isUnsafeNumber, type JsonValue } from '../text/json.js';
import { Field, type FieldOptions, Rule, textFault } from './fields.js';

/** A JSON object with keys of the caller's choosing, which is refused unless it can be stored exactly. */
export function ObjectField({
  maxBytes,
  inQuery,
  ...options
}: FieldOptions & { maxBytes: number; inQuery?: true }): PropertyDecorator {
  // A client would spread an object's keys over the query, where this is one parameter of JSON text.
  const schema = inQuery
    ? { type: String, format: 'json' }
    : { type: 'object' as const, additionalProperties: true };
  return Field(
    { ...schema, ...options },
    Rule('isStorableObject', (value) => objectFault(value, maxBytes)),
  );
}

export function objectFault(value: unknown, maxBytes: number): string | undefined {
  if (!isJsonObject(value)) return 'must be a JSON object';
  const fault = faultWithin(value, 1);
  if (fault) return fault;
  return Buffer.byteLength(JSON.stringify(value)) > maxBytes
    ? `must be at most ${formatBytes(maxBytes)} of JSON`
    : undefined;
}

function faultWithin(value: JsonValue, depth: number): string | undefined {
  if (typeof value === 'number' && isUnsafeNumber(value)) {
    return `holds ${value}, which is beyond 2^53 and may have been rounded on its way here; send it as a string of digits`;
  }
  if (typeof value !== 'object' || value === null) return textFault(value);
  if (depth > LIMITS.parametersDepth) return `must nest at most ${LIMITS.parametersDepth} deep`;
  for (const [key, inner] of Object.entries(value)) {
    const fault = textFault(key) ?? faultWithin(inner, depth + 1);
    if (fault) return fault;
  }
  return undefined;
}
