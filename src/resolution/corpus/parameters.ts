// The index stores what these give, so a change to them needs a new `INDEX_VERSION`.
import { isJsonObject, type JsonObject, type JsonValue } from '../../platform/text/json.js';
import type { StoredIteration } from '../../sessions/iterations/iteration.js';
import { NUMBER_SETTINGS } from '../parse/filters.js';
import { settingName } from '../text/names.js';

export type Parameter = [name: string, value: string | number];

const FLAG = /(?<!\S)--([a-z]{1,30})\b(?:[ =]((?:(?!\s--).){1,200}))?/gi;
/** Midjourney's short flags. */
const FULL_NAMES = new Map(Object.entries({ s: 'stylize', c: 'chaos', q: 'quality', w: 'weird' }));
/** These have filters of their own. */
const OWN_FILTERS = new Set([
  ...Object.values(NUMBER_SETTINGS).flat(),
  ...['seed', 'model', 'sampler', 'lora', 'loras', 'negativePrompt', 'negative_prompt', 'no'],
]);
const MAX_SETTINGS = 40;
/** A longer value is a text, which nobody types to find a picture. */
const MAX_VALUE_LENGTH = 64;
const MAX_NAME_LENGTH = 100;

/** The parameters, and the flags that the prompt has: `--chaos 30`. */
function withFlags({ prompt, parameters }: StoredIteration): JsonObject {
  const flags = Array.from(
    prompt.matchAll(FLAG),
    ([, name = '', value = 'true']) => [name, value.trim()] as const,
  );
  return { ...Object.fromEntries(flags), ...parameters };
}

/** The settings that are filtered on by their own names. */
export function otherSettingsOf(iteration: StoredIteration): Parameter[] {
  return Object.entries(withFlags(iteration))
    .filter(([key]) => !OWN_FILTERS.has(key))
    .flatMap(([key, value]) => flatten(FULL_NAMES.get(key) ?? key, value))
    .filter(([, value]) => String(value).length <= MAX_VALUE_LENGTH)
    .slice(0, MAX_SETTINGS);
}

export const metadataOf = ({ metadata }: StoredIteration): Parameter[] =>
  flatten('metadata', metadata ?? null);

export function negativePromptOf(iteration: StoredIteration): string {
  const { negativePrompt, negative_prompt: inSnakeCase, no } = withFlags(iteration);
  return [negativePrompt, inSnakeCase, no].filter((text) => typeof text === 'string').join(' ');
}

function flatten(path: string, value: JsonValue): Parameter[] {
  if (value === null || path.length > MAX_NAME_LENGTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => flatten(path, item));
  if (isJsonObject(value))
    return Object.entries(value).flatMap(([key, inner]) => flatten(`${path}.${key}`, inner));
  return [[settingName(path), typeof value === 'boolean' ? String(value) : value]];
}
