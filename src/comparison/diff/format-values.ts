import type { IterationInput } from '../../generators/provenance.js';
import type { Dimensions } from '../../images/image.js';
import type { JsonValue } from '../../platform/text/json.js';
import { valueText } from '../../platform/text/value-text.js';

export const MAX_QUOTE_LENGTH = 40;
const MAX_QUOTES = 2;
const MAX_CLAUSES = 3;

/** Such as `steps 20 → 30`. */
export function fromTo(name: string, from: JsonValue, to: JsonValue): string {
  const [old, current] = [formatValue(from), formatValue(to)];
  // Two long values can look the same once they are cut short.
  return old === current ? `${name} changed` : `${name} ${old} → ${current}`;
}

export function formatValue(value: JsonValue): string {
  return clipLine(valueText(value));
}

export function formatSize({ width, height }: Dimensions): string {
  return `${width}×${height}`;
}

/** What the editor shows as a node's heading, and which one it is among several. */
export function nodeLabel(name: { node: string; title: string | null; nth?: number }): string {
  return clipLine(name.title ?? name.node) + (name.nth ? ` #${name.nth}` : '');
}

export function inputName(input: IterationInput | null): string {
  if (input?.fileName) return clipLine(input.fileName);
  return typeof input?.index === 'number'
    ? `#${input.index}`
    : (input?.imageHash ?? '').slice(0, 8);
}

/** A clause for each of the first few items, and one that counts the rest. */
export function firstClauses<Item>(
  items: readonly Item[],
  noun: string,
  describe: (item: Item) => string,
): string[] {
  const clauses = items.slice(0, MAX_CLAUSES).map(describe);
  const others = items.length - clauses.length;
  return others > 0 ? [...clauses, `${others} more ${noun}${others > 1 ? 's' : ''}`] : clauses;
}

/** Such as `added "fog", "rain" and 2 more`; nothing for no items. */
export function clause<Item>(
  verb: string,
  items: readonly Item[],
  name: (item: Item) => string,
  maxNames = MAX_QUOTES,
): string[] {
  if (items.length === 0) return [];
  const names = items.slice(0, maxNames).map((item) => name(item));
  if (items.length > maxNames) names.push(`${items.length - maxNames} more`);
  return [`${verb} ${listInWords(names)}`];
}

export function listInWords(items: readonly string[]): string {
  return [items.slice(0, -1).join(', '), ...items.slice(-1)].filter(Boolean).join(' and ');
}

/** Curly quotes set off a text that has straight ones of its own. */
export function quote(text: string, maxLength?: number): string {
  const line = clipLine(text, maxLength);
  return line.includes('"') ? `“${line}”` : `"${line}"`;
}

/** Short, on one line, and free of control characters, which would act on a terminal. */
export function clipLine(text: string, maxLength = MAX_QUOTE_LENGTH): string {
  const line = text.slice(0, 4 * maxLength).replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ');
  if (line.length <= maxLength && text.length <= 4 * maxLength) return line;
  const lastSpace = line.lastIndexOf(' ', maxLength - 1);
  const end = lastSpace >= maxLength / 2 ? lastSpace : maxLength - 1;
  return `${line.slice(0, end).replace(/\p{Surrogate}$|[ ,]+$/u, '')}…`;
}
