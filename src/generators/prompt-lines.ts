import type { JsonValue } from '../platform/common/json.js';
import { textOf } from './json-fields.js';

/** A base prompt and then those of its characters or regions, one a line; nothing if there is none. */
export function promptLines(
  base: JsonValue | undefined,
  parts: (JsonValue | undefined)[],
): string | undefined {
  const lines = [base, ...parts].map((part) => textOf(part)?.trim()).filter(Boolean);
  return lines.length > 0 ? lines.join('\n') : textOf(base);
}
