import { isJsonObject, type JsonObject, type JsonValue } from '../../platform/text/json.js';

export const SEED = /seeds?$/i;

export interface ParameterChange {
  path: string;
  /** Undefined on the side that lacks the path. */
  from: JsonValue | undefined;
  to: JsonValue | undefined;
}

/**
 * Objects that both sides hold are compared key by key; anything else, arrays included, as a
 * whole. A path is its keys joined by dots, with a backslash before a key's own dot or backslash.
 */
export function diffParameters(from: JsonObject, to: JsonObject, prefix = ''): ParameterChange[] {
  return [...new Set([...Object.keys(from), ...Object.keys(to)])].flatMap((key) => {
    const [old, current] = [ownValue(from, key), ownValue(to, key)];
    if (old === current) return [];
    const path = parameterPath(prefix, key);
    if (isJsonObject(old) && isJsonObject(current)) return diffParameters(old, current, `${path}.`);
    return isSameValue(old, current, key) ? [] : [{ path, from: old, to: current }];
  });
}

export function parameterPath(prefix: string, key: string): string {
  return prefix + key.replace(/[.\\]/g, '\\$&');
}

export function isSeed(path: string): boolean {
  return SEED.test(path);
}

export function ownValue(object: JsonObject, key: string): JsonValue | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** `key` is the name of the setting that holds them. */
export function isSameValue(
  a: JsonValue | undefined,
  b: JsonValue | undefined,
  key: string,
): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, i) => isSameValue(item, b[i], key));
  }
  if (isJsonObject(a) && isJsonObject(b)) return diffParameters(a, b).length === 0;
  // Large seeds travel as strings, so some callers send every seed as one.
  const asText = (value: typeof a): typeof a =>
    typeof value === 'number' && isSeed(key) ? String(value) : value;
  return asText(a) === asText(b);
}
