import type { JsonValue } from '../common/json.js';
import type { ParameterChange } from './parameter-diff.js';
import type { Edits, Replacement } from './prompt/edits.js';
import type { Dimensions } from './recipe.js';

const LONGEST_QUOTE = 40;
const MOST_QUOTES = 2;
const MOST_PARAMETERS = 3;

/** One clause for each kind of edit: `added "fog", "rain" and 2 more`. */
export function describeEdits(edits: Edits): string[] {
  const clauses = [
    clause('replaced', edits.replaced, ({ from, to }) => `${quote(from)} with ${quote(to)}`),
    clause('added', edits.added, quote),
    clause('removed', edits.removed, quote),
    // Where parts changed places with each other, the result says more than a list of them.
    edits.moved.length > edits.reordered.length &&
    edits.reordered.length > 0 &&
    edits.reordered.every(isQuotable)
      ? clause('reordered', edits.reordered, ({ from, to }) => `${quote(from)} as ${quote(to)}`)
      : clause('moved', edits.moved, quote),
  ].flat();
  return clauses.length > 0 ? clauses : ['changed the spacing of the prompt'];
}

function isQuotable({ from, to }: Replacement): boolean {
  return Math.max(from.length, to.length) <= LONGEST_QUOTE;
}

export function describeResize(from: Dimensions, to: Dimensions): string {
  return `size ${formatSize(from)} → ${formatSize(to)}`;
}

export function formatSize({ width, height }: Dimensions): string {
  return `${width}×${height}`;
}

export function describeParameters(changes: readonly ParameterChange[]): string[] {
  const clauses = changes.slice(0, MOST_PARAMETERS).map(describeParameter);
  const others = changes.length - clauses.length;
  return others > 0 ? [...clauses, `${others} more setting${others > 1 ? 's' : ''}`] : clauses;
}

function describeParameter({ path, from, to }: ParameterChange): string {
  const name = clip(path);
  if (to === undefined) return `${name} unset`;
  if (from === undefined) return `${name} set to ${formatValue(to)}`;
  const [old, current] = [formatValue(from), formatValue(to)];
  // Long values can differ beyond the part that is shown.
  return old === current ? `${name} changed` : `${name} ${old} → ${current}`;
}

function formatValue(value: JsonValue): string {
  return clip(typeof value === 'string' && value.trim() ? value : JSON.stringify(value));
}

function clause<T>(verb: string, items: readonly T[], name: (item: T) => string): string[] {
  if (items.length === 0) return [];
  const names = items.slice(0, MOST_QUOTES).map(name);
  if (items.length > MOST_QUOTES) names.push(`${items.length - MOST_QUOTES} more`);
  return [`${verb} ${listInWords(names)}`];
}

export function listInWords(items: readonly string[]): string {
  return [items.slice(0, -1).join(', '), ...items.slice(-1)].filter(Boolean).join(' and ');
}

function quote(text: string): string {
  return `"${clip(text)}"`;
}

/** Short, on one line, and free of control characters, which would act on a terminal. */
function clip(text: string): string {
  const line = text.slice(0, 4 * LONGEST_QUOTE).replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ');
  if (line.length <= LONGEST_QUOTE && text.length <= 4 * LONGEST_QUOTE) return line;
  const lastSpace = line.lastIndexOf(' ', LONGEST_QUOTE - 1);
  const end = lastSpace >= LONGEST_QUOTE / 2 ? lastSpace : LONGEST_QUOTE - 1;
  return `${line.slice(0, end).replace(/\p{Surrogate}$|[ ,]+$/u, '')}…`;
}
