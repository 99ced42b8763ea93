import type { JsonValue } from '../platform/text/json.js';
import { textOf } from './json-fields.js';

/** Joins a base prompt and the prompts of its characters or regions, each on its own line. */
export function promptLines(
  base: JsonValue | undefined,
  parts: (JsonValue | undefined)[],
): string | undefined {
  const lines = [base, ...parts].map((part) => textOf(part)?.trim()).filter(Boolean);
  return lines.length > 0 ? lines.join('\n') : textOf(base);
}
