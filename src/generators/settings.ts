import type { JsonObject, JsonValue } from '../platform/text/json.js';
import { asText, foldKey, nameOf, numberOf, omitUndefined, textOf } from './json-fields.js';
import { findLoras, parseLoras } from './loras.js';

/** How to read a setting, and the generators' names for it after `foldKey`, in order of preference. */
type Setting = [read: (value: JsonValue | undefined) => JsonValue | undefined, spellings: string];

const SETTINGS = {
  negativePrompt: [(value) => textOf(value)?.trim(), 'negativeprompt negative'],
  seed: [seedOf, 'seed noiseseed'],
  steps: [amountOf, 'steps numinferencesteps'],
  cfgScale: [amountOf, 'cfgscale cfg guidancescale'],
  sampler: [nameOf, 'sampler samplername'],
  scheduler: [nameOf, 'scheduler scheduletype noiseschedule'],
  model: [
    nameOf,
    'model modelname sdmodelname basemodel stablediffusionmodel usestablediffusionmodel',
  ],
  loras: [lorasOf, 'loras'],
} satisfies Record<string, Setting>;

/** Shared settings that the generator spells in a way that `SETTINGS` does not know. */
export type SharedSettings = Partial<Record<Exclude<keyof typeof SETTINGS, 'loras'>, JsonValue>> & {
  loras?: JsonValue[];
};

/**
 * Gives the settings in `SETTINGS` their standard names and types, and keeps the other fields as
 * they are. `found` takes precedence over `fields`, and `prompt` is searched for LoRA tags.
 */
export function nameSettings(
  fields: JsonObject,
  found: SharedSettings = {},
  prompt = '',
): JsonObject {
  const loras = found.loras?.length ? found.loras : findLoras(fields, prompt);
  const given: Record<string, JsonValue | undefined> = { ...found, loras };
  const rest = new Map(Object.entries(fields).filter(([, value]) => value !== null));
  const keys = new Map([...rest.keys()].map((key) => [foldKey(key), key]));
  const named: Record<string, JsonValue | undefined> = {};
  for (const [name, [read, spellings]] of Object.entries<Setting>(SETTINGS)) {
    const candidates = spellings.split(' ').flatMap((spelling) => keys.get(spelling) ?? []);
    const key = candidates.find((candidate) => read(rest.get(candidate)) !== undefined);
    named[name] = read(given[name]) ?? (key === undefined ? undefined : read(rest.get(key)));
    for (const candidate of candidates) {
      if (candidate === key || foldKey(candidate) === foldKey(name)) rest.delete(candidate);
    }
  }
  return { ...omitUndefined(named), ...Object.fromEntries(rest) };
}

/** Like `nameSettings`, but drops the other fields, for records where they may not be settings. */
export function sharedSettings(fields: JsonObject, prompt: string): JsonObject {
  const named = Object.entries(nameSettings(fields, {}, prompt));
  return Object.fromEntries(named.filter(([name]) => Object.hasOwn(SETTINGS, name)));
}

function seedOf(value: JsonValue | undefined): JsonValue | undefined {
  const digits = asText(value).trim();
  // -1 asks for a random seed, and does not say which one was drawn.
  if (/^(?:-1(?:\.0*)?|none|random|)$/i.test(digits)) return undefined;
  const whole = /^(-?\d+)(?:\.0*)?$/.exec(digits)?.[1];
  return whole && Number.isSafeInteger(Number(whole)) ? Number(whole) : (whole ?? digits);
}

/** A value that is not a number, such as a schedule or `7,5`, is kept as it was written. */
function amountOf(value: JsonValue | undefined): JsonValue | undefined {
  return (
    numberOf(value) ?? (value === null || value === '' || value === 'None' ? undefined : value)
  );
}

function lorasOf(value: JsonValue | undefined): JsonValue | undefined {
  const loras = parseLoras(value);
  return loras.length > 0 ? loras : undefined;
}
