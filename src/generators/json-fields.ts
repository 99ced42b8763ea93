import { groupBy } from '../platform/collections/group-by.js';
import {
  isJsonObject,
  type JsonObject,
  type JsonValue,
  tryParseJson,
} from '../platform/text/json.js';

export function textOf(value: JsonValue | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** Text or a number as text, such as an id that may be either. Anything else is empty. */
export function asText(value: JsonValue | undefined): string {
  return typeof value === 'number' ? String(value) : (textOf(value) ?? '');
}

export function numberOf(value: JsonValue | undefined): number | undefined {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

export function listOf(value: JsonValue | undefined): JsonValue[] {
  return Array.isArray(value) ? value : [];
}

export function objectsOf(value: JsonValue | undefined): JsonObject[] {
  return listOf(value).filter(isJsonObject);
}

/** Also parses an object that is written as a string, since generators nest JSON both ways. */
export function objectOf(value: JsonValue | undefined): JsonObject | undefined {
  if (typeof value !== 'string') return isJsonObject(value) ? value : undefined;
  const parsed = value.trimStart().startsWith('{') ? jsonOf(value) : undefined;
  return isJsonObject(parsed) ? parsed : undefined;
}

/** Generators write JSON as Python does, with bare `NaN` and `Infinity`. */
export function jsonOf(text: string): JsonValue | undefined {
  return tryParseJson(text, { allowNonFinite: true });
}

/** Where the string, list or object at `start` ends. */
export function endOfJson(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '\\') at++;
    else if (character === '"') quoted = !quoted;
    else if (!quoted && '[{'.includes(character)) depth++;
    else if (!quoted && ']}'.includes(character)) depth--;
    if (!quoted && depth === 0) return at + 1;
  }
  return text.length;
}

/** Normalises a key, so that `CFG scale`, `cfg_scale` and `cfgScale` all give `cfgscale`. */
export function foldKey(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, '');
}

/** A cache, since every reader looks up keys in the same object. */
const FOLDED_KEYS = new WeakMap<JsonObject, Map<string, string[]>>();

/**
 * Looks a value up by its key after `foldKey`. The keys are cached, so later additions are missed.
 */
export function getField(fields: JsonObject, folded: string): JsonValue | undefined {
  const keys = FOLDED_KEYS.get(fields) ?? groupBy(Object.keys(fields), foldKey);
  FOLDED_KEYS.set(fields, keys);
  const key = keys.get(folded)?.[0];
  return key === undefined ? undefined : fields[key];
}

/** Omits the fields whose key, after `foldKey`, matches. */
export function omitFields(fields: JsonObject, folded: RegExp): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !folded.test(foldKey(key))));
}

export function omitUndefined(fields: Record<string, JsonValue | undefined>): JsonObject {
  return Object.fromEntries(
    Object.entries(fields).filter((entry): entry is [string, JsonValue] => entry[1] !== undefined),
  );
}

/** A model's name, written as text or as an object. */
export function nameOf(value: JsonValue | undefined): string | undefined {
  const name = textOf(
    isJsonObject(value) ? (value.name ?? value.model_name ?? value.content) : value,
  )?.trim();
  return name === '' || name === 'None' ? undefined : name;
}
