import { textFault } from '../../platform/input/fields.js';
import { formatBytes, LIMITS } from '../../platform/limits.js';
import { isJsonObject, isUnsafeNumber, type JsonValue } from '../../platform/text/json.js';

/** Why a value cannot be stored exactly as an iteration's parameters, if it cannot. */
export function parametersFault(value: unknown): string | undefined {
  if (!isJsonObject(value)) return 'must be a JSON object';
  const fault = faultWithin(value, 1);
  if (fault) return fault;
  return Buffer.byteLength(JSON.stringify(value)) > LIMITS.parametersBytes
    ? `must be at most ${formatBytes(LIMITS.parametersBytes)} of JSON`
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
