// The stored index depends on this file: a change needs a migration that rebuilds it.
import type { JsonObject } from '../../common/json.js';
import { fold } from '../tokens.js';
import type { Condition } from './bounds.js';
import { digestTerm } from './terms.js';

const SETTINGS = ['model', 'seed'] as const;

/** Time is filed in spans of these many hours, so that any range is a few dozen terms. */
const SPAN_HOURS = [16 ** 5, 16 ** 4, 16 ** 3, 16 ** 2, 16, 1];
const HOUR_MS = 3_600_000;
/** The hours from 1970 to 2209; earlier and later times are filed under the first and the last. */
const HOURS = 2 * 16 ** 5;

export interface Facets {
  model?: string;
  seed?: string;
  from?: Date;
  to?: Date;
}

/** The terms by which an iteration's settings and time are found. */
export function facetTerms(parameters: JsonObject, timestamp: Date): string[] {
  const settings = SETTINGS.flatMap((name) => {
    const value = parameters[name];
    return typeof value === 'string' || typeof value === 'number'
      ? [settingTerm(name, String(value))]
      : [];
  });
  return [...settings, ...SPAN_HOURS.map((span) => timeTerm(span, hourOf(timestamp)))];
}

/** Times are told apart only to the hour, so the caller checks each iteration's own. */
export function facetConditions(facets: Facets): Condition[] {
  const settings = SETTINGS.flatMap((name) => {
    const value = facets[name];
    return value === undefined ? [] : [settingTerm(name, value)];
  });
  const { from, to } = facets;
  if (!from && !to) return settings;
  return [...settings, { any: spansOf(from ? hourOf(from) : 0, to ? hourOf(to) : HOURS - 1) }];
}

function settingTerm(name: string, value: string): string {
  return digestTerm(name, fold(value).trim());
}

function hourOf(time: Date): number {
  return Math.min(HOURS - 1, Math.max(0, Math.floor(time.getTime() / HOUR_MS)));
}

function timeTerm(span: number, hour: number): string {
  return `hours ${span} ${Math.floor(hour / span)}`;
}

/** The fewest spans that cover the hours from `first` to `last`. */
function spansOf(first: number, last: number): string[] {
  const terms: string[] = [];
  for (let hour = first; hour <= last;) {
    const span = SPAN_HOURS.find((hours) => hour % hours === 0 && hour + hours - 1 <= last) ?? 1;
    terms.push(timeTerm(span, hour));
    hour += span;
  }
  return terms;
}
