// The stored index depends on `facetTerms`: a change needs a new version of it.
import { isJsonObject, type JsonObject, type JsonValue } from '../../common/json.js';
import {
  NAME_SETTINGS,
  NUMBER_SETTINGS,
  type Comparison,
  type Filter,
  type NumberField,
} from '../../matching/filters.js';
import { isInName, partsOfName } from '../../matching/names.js';
import { fold } from '../../matching/tokens.js';
import type { Name } from '../interpret/names-in-query.js';
import type { StoredIteration } from '../../sessions/iteration.js';

const LORA_TAG = /<lora:([^:<>]{1,200})(?::(-?[\d.]{1,10}))?[^<>]{0,40}>/gi;
const MAX_VALUE_LENGTH = 200;
const MAX_LORAS = 50;
const MAX_FILE_PARTS = 24;
const SEED_DIGITS = 20;
/** Sizes are multiples of 8 or 64, so a picture has its nominal shape only nearly. */
const SHAPE_TOLERANCE = 0.04;
/** Above every character, so `text + MAX_CHARACTER` ends the range of what starts with `text`. */
export const MAX_CHARACTER = '\u{10ffff}';

/** The terms from the first up to, but not including, the second. */
export type TermRange = [from: string, to: string];

type Faceted = Pick<
  StoredIteration,
  'prompt' | 'parameters' | 'dimensions' | 'timestamp' | 'operation' | 'rating' | 'source'
>;

/** An iteration's settings, size, time and file, as terms `<facet> <value>` that sort by value. */
export function facetTerms(iteration: Faceted): string[] {
  return [...sharedTerms(iteration), ...identifierTerms(iteration)];
}

/** Whether a term, or a facet, is one that few iterations share: a seed, or a number in a file name. */
export const isIdentifier = (term: string): boolean => /^(?:seed|file \d)/.test(term);

export function identifierTerms({ parameters, source }: Faceted): string[] {
  const seeds = [parameters.seed].filter(isScalar).map((seed) => numberTerm('seed', seed));
  return [
    ...seeds,
    ...seeds.flatMap((seed) => leadingDigits(seed).map((digits, at) => `seed${at + 1} ${digits}`)),
    ...fileTerms(source).filter(isIdentifier),
  ];
}

export function sharedTerms(iteration: Faceted): string[] {
  const { prompt, parameters, dimensions, timestamp, operation, rating, source } = iteration;
  const { width, height } = dimensions;
  const valuesOf = (settings: Record<string, string[]>): Record<string, (string | number)[]> =>
    Object.fromEntries(
      Object.entries(settings).map(([field, keys]) => [
        field,
        keys.map((key) => parameters[key]).filter(isScalar),
      ]),
    );
  const loras = lorasOf(parameters, prompt).slice(0, MAX_LORAS);
  const numbers = {
    ...valuesOf(NUMBER_SETTINGS),
    loraWeight: loras.map(({ weight }) => weight).filter(isScalar),
    rating: [rating],
    aspect: [(width / height).toFixed(2)],
    pixels: [width * height],
  };
  const names = {
    ...valuesOf(NAME_SETTINGS),
    lora: loras.map(({ name }) => name).filter(isScalar),
    operation: operation === 'generate' || operation === 'edit' ? [] : [operation],
    size: [`${width}x${height}`],
    hour: [hourOf(timestamp)],
  };
  const terms = fileTerms(source).filter((term) => !isIdentifier(term));
  for (const [field, values] of Object.entries(numbers)) {
    for (const value of values) terms.push(numberTerm(field as NumberField, value));
  }
  for (const [field, values] of Object.entries(names)) {
    for (const value of values) terms.push(`${field} ${truncate(String(value))}`);
  }
  return terms;
}

function fileTerms(source: Faceted['source']): string[] {
  const parts = partsOfName(source?.fileName ?? '').slice(0, MAX_FILE_PARTS);
  return parts.map((part) => `file ${truncate(part)}`);
}

/** A seed's padded digits up to its first significant one, and up to its second; if it has any. */
function leadingDigits(seedTerm: string): string[] {
  const [, digits] = /^seed (\d+)/.exec(seedTerm) ?? [];
  if (digits === undefined) return [];
  const zeros = digits.search(/[1-9]|$/);
  return [digits.slice(0, zeros + 1), digits.slice(0, zeros + 2)];
}

function isScalar(value: JsonValue | undefined): value is string | number {
  return typeof value === 'number' || (typeof value === 'string' && value.trim() !== '');
}

function truncate(text: string): string {
  return text.trim().slice(0, MAX_VALUE_LENGTH).toWellFormed();
}

function lorasOf(
  { loras, lora }: JsonObject,
  prompt: string,
): { name?: JsonValue; weight?: JsonValue }[] {
  const listed = [loras ?? lora ?? []]
    .flat()
    .map((entry) => (isJsonObject(entry) ? entry : { name: entry }));
  if (listed.length > 0) return listed;
  return Array.from(prompt.matchAll(LORA_TAG), ([, name, weight]) => ({ name, weight }));
}

/** Padded with zeros, so that the order of the text is that of the number. */
function numberTerm(field: NumberField, value: string | number): string {
  // A rejected iteration has −1, and a sign would not sort.
  const shifted = field === 'rating' ? Number(value) + 1 : value;
  if (Number.isSafeInteger(shifted) && Number(shifted) >= 0) {
    return `${field} ${String(shifted).padStart(SEED_DIGITS, '0')}`;
  }
  const text = typeof shifted === 'number' ? shifted.toFixed(6) : shifted.trim();
  const [, whole, fraction = ''] = /^(\d{1,20})(?:\.(\d*?)0*)?$/.exec(text) ?? [];
  if (!whole)
    return `${field} ${Number(text) < 0 ? String(Number(text)) : `~${truncate(fold(text))}`}`;
  return `${field} ${whole.padStart(SEED_DIGITS, '0')}${fraction && `.${fraction}`}`;
}

/** The number in the value of such a term, if it is one. */
export function numberOfValue(field: NumberField, value: string): string | undefined {
  if (!/^\d/.test(value)) return undefined;
  return field === 'rating' ? String(Number(value) - 1) : value.replace(/^0+(?=\d)/, '');
}

function hourOf(time: Date): string {
  const year = time.getUTCFullYear();
  return year < 0 ? '' : year > 9999 ? MAX_CHARACTER : time.toISOString().slice(0, 13);
}

export const exactRange = (term: string): TermRange => [term, `${term}\x01`];

function comparisonRange(field: NumberField, comparison: Comparison, value: string): TermRange {
  const [at, past] = exactRange(numberTerm(field, value));
  const [least, most] = [`${field} -`, `${field} :`];
  const ranges: Record<Comparison, TermRange> = {
    '=': [at, past],
    '>': [past, most],
    '>=': [at, most],
    '<': [least, at],
    '<=': [least, past],
  };
  return ranges[comparison];
}

/**
 * Nearly every seed has a row of its own. So only those that share two leading digits with the
 * bound are read, and the rest are found by the terms `seed1` and `seed2` of their leading digits.
 */
function seedRanges(comparison: Comparison, value: string): TermRange[] {
  const [from, to] = comparisonRange('seed', comparison, value);
  const [one, two] = leadingDigits(numberTerm('seed', value));
  if (comparison === '=' || !one || !two) return [[from, to]];
  return comparison.startsWith('>')
    ? [
        [from, `seed ${two}:`],
        [`seed2 ${two}:`, `seed2 ${one}:`],
        [`seed1 ${one}:`, 'seed1 :'],
      ]
    : [
        [from, 'seed 0'],
        ['seed1 0', `seed1 ${one}`],
        [`seed2 ${one}`, `seed2 ${two}`],
        [`seed ${two}`, to],
      ];
}

function shapeRange(shape: string): TermRange {
  const [width = 1, height = 1] = shape.includes(':') ? shape.split(':').map(Number) : [];
  const [low, high] = [-1, 1].map((side) =>
    ((width / height) * (1 + side * SHAPE_TOLERANCE)).toFixed(2),
  );
  const [below, above] = [
    comparisonRange('aspect', '<', low ?? ''),
    comparisonRange('aspect', '>', high ?? ''),
  ];
  return shape === 'wide' ? above : shape === 'tall' ? below : [below[1], above[0]];
}

/**
 * An iteration passes a filter if it has a term in some range of every group. Times are told apart
 * only to the hour, so the caller checks each iteration's own.
 */
export function rangesOf(filter: Exclude<Filter, { kind: 'label' }>, names: Name[]): TermRange[][] {
  if (filter.kind === 'number') {
    const { field, comparison, value } = filter;
    return [
      field === 'seed'
        ? seedRanges(comparison, value)
        : [comparisonRange(field, comparison, value)],
    ];
  }
  if (filter.kind === 'shape') return [[shapeRange(filter.shape)]];
  if (filter.kind === 'size') return [[exactRange(`size ${filter.size}`)]];
  if (filter.kind === 'time') {
    const { from, to } = filter;
    const last = to ? hourOf(new Date(to.getTime() - 1)) : '';
    return [[[`hour ${from ? hourOf(from) : ''}`, `hour ${last}${MAX_CHARACTER}${MAX_CHARACTER}`]]];
  }
  const { field, value, whole } = filter;
  if (field === 'file') {
    return partsOfName(value).map((part) => [[`file ${part}`, `file ${part}${MAX_CHARACTER}`]]);
  }
  const fits = (name: string): boolean =>
    whole ? fold(name) === fold(truncate(value)) : isInName(value, name);
  return [
    names.flatMap((name) =>
      name.field === field && fits(name.value) ? [exactRange(`${field} ${name.value}`)] : [],
    ),
  ];
}
