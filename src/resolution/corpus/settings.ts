// The index stores what `settingsOf` gives, so a change to it needs a new `INDEX_VERSION`.
import { isJsonObject, type JsonObject, type JsonValue } from '../../platform/text/json.js';
import type { StoredIteration } from '../../sessions/iterations/iteration.js';
import {
  NAME_SETTINGS,
  NUMBER_SETTINGS,
  type NameField,
  type NumberField,
} from '../parse/filters.js';
import { partsOfName } from '../text/names.js';
import { stemsOf } from '../text/stems.js';
import { fold } from '../text/tokens.js';
import { metadataOf, negativePromptOf, otherSettingsOf } from './parameters.js';

/** A setting with one of its values. Those of `setting` are the names of the other settings. */
export interface Name {
  field: NameField | NumberField | 'size' | 'negative' | 'setting';
  value: string;
}

const LORA_TAG = /<lora:([^:<>]{1,200})(?::(-?[\d.]{1,10}))?[^<>]{0,40}>/gi;
/** Where a LoRA is only a name, its weight is a parameter of its own. */
const LORA_WEIGHT = /^lora[_ ]?(?:weight|scale|strength)$/i;
const NUMBER = /^(-?)0*(\d{1,21})(?:\.(\d*?)0*)?$/;
const MAX_VALUE_LENGTH = 200;
const MAX_LORAS = 50;
const MAX_FILE_PARTS = 24;
const MAX_NEGATIVE_WORDS = 200;

/** No word of a prompt starts with a colon, so these can be kept among the words. */
export const settingTerm = (field: Name['field'], value: string): string => `:${field} ${value}`;

export function valuesIn(terms: Iterable<string>, field: Name['field']): string[] {
  const prefix = settingTerm(field, '');
  const values = [];
  for (const term of terms) if (term.startsWith(prefix)) values.push(term.slice(prefix.length));
  return values;
}

/** What the filters can ask of an iteration, but for its time and what people said of it. */
export function settingsOf(iteration: StoredIteration): string[] {
  const { prompt, parameters, dimensions, operation, source } = iteration;
  const { width, height } = dimensions;
  const inParameters = (settings: Record<string, string[]>): Record<string, unknown[]> =>
    Object.fromEntries(
      Object.entries(settings).map(([field, keys]) => [field, keys.map((key) => parameters[key])]),
    );
  const loras = lorasOf(parameters, prompt).slice(0, MAX_LORAS);
  const others = otherSettingsOf(iteration);
  const numbers = {
    ...inParameters(NUMBER_SETTINGS),
    seed: [parameters.seed],
    loraWeight: loras.map(({ weight }) => weight),
    aspect: [(width / height).toFixed(2)],
    pixels: [width * height],
  };
  const names = {
    ...inParameters(NAME_SETTINGS),
    lora: loras.map(({ name }) => name),
    operation: operation === 'generate' || operation === 'edit' ? [] : [operation],
    size: [`${width}x${height}`],
    file: partsOfName(source?.fileName ?? '').slice(0, MAX_FILE_PARTS),
    negative: stemsOf(negativePromptOf(iteration)).slice(0, MAX_NEGATIVE_WORDS),
    setting: others.map(([name]) => name),
  };
  const parameterTerms = [...others, ...metadataOf(iteration)].flatMap(([name, value]) =>
    termsOf({ [`.${name}`]: [value] }, numberText),
  );
  return [
    ...new Set([...termsOf(numbers, numberText), ...termsOf(names, nameText), ...parameterTerms]),
  ];
}

function termsOf(
  settings: Record<string, readonly unknown[]>,
  textOf: (value: string | number) => string,
): string[] {
  return Object.entries(settings).flatMap(([field, values]) =>
    values.filter(isScalar).map((value) => settingTerm(field as Name['field'], textOf(value))),
  );
}

function isScalar(value: unknown): value is string | number {
  return typeof value === 'number' || (typeof value === 'string' && value.trim() !== '');
}

function lorasOf(
  parameters: JsonObject,
  prompt: string,
): { name?: JsonValue; weight?: JsonValue }[] {
  const weight = Object.entries(parameters).find(([key]) => LORA_WEIGHT.test(key))?.[1];
  const listed = [parameters.loras ?? parameters.lora ?? []]
    .flat()
    .map((entry) => (isJsonObject(entry) ? entry : { name: entry, weight }));
  if (listed.length > 0) return listed;
  return Array.from(prompt.matchAll(LORA_TAG), ([, name, weight]) => ({ name, weight }));
}

export function nameText(value: string | number): string {
  return String(value).trim().slice(0, MAX_VALUE_LENGTH).toWellFormed();
}

/** One spelling for each number, so that 7, "7.0" and "07" are equal. Other text is only folded. */
export function numberText(value: string | number): string {
  const text = typeof value === 'number' ? value.toFixed(6) : nameText(value);
  const [, sign = '', whole, fraction] = NUMBER.exec(text) ?? [];
  return whole ? `${sign}${whole}${fraction ? `.${fraction}` : ''}` : nameText(fold(text));
}

export const isNumber = (text: string): boolean => NUMBER.test(text);

/** As for a sort, and NaN unless both are numbers. Seeds past 2^53 are compared exactly. */
export function compareNumbers(one: string, other: string): number {
  if (!isNumber(one) || !isNumber(other)) return NaN;
  const areWhole = !one.includes('.') && !other.includes('.');
  return areWhole ? Number(BigInt(one) - BigInt(other)) : Number(one) - Number(other);
}
