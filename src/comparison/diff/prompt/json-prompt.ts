import { textOf, tryParseJson } from '../../../generators/json-fields.js';
import { LIMITS } from '../../../platform/limits.js';
import { isJsonObject, type JsonValue } from '../../../platform/text/json.js';
import { Alignment } from './alignment.js';
import { editsOf, hasEdits, noEdits, type Edits, type Replacement } from './edits.js';

/** Every edit repeats its path, so a prompt with longer paths is compared as text. */
const MAX_PATH = 200;

/**
 * Compares two prompts that are JSON field by field; each edit starts with its field's path.
 * Undefined if either is not JSON, or if only their notation differs.
 */
export function jsonEdits(from: string, to: string): Edits | undefined {
  const olds = fieldsOf(from);
  const news = olds && fieldsOf(to);
  if (!olds || !news) return undefined;

  const edits = noEdits();
  for (const path of new Set([...olds.keys(), ...news.keys()])) {
    const [old, current] = [olds.get(path), news.get(path)];
    if (old === current) continue;
    const label = (text: string): string => `${path}: ${text}`;
    const labelOld = (edit: Replacement): Replacement => ({ ...edit, from: label(edit.from) });
    if (old !== undefined && current !== undefined) {
      const field = editsOf(new Alignment(old, current));
      edits.added.push(...field.added.map(label));
      edits.removed.push(...field.removed.map(label));
      edits.replaced.push(...field.replaced.map(labelOld));
      edits.reordered.push(...field.reordered.map(labelOld));
      edits.moved.push(...field.moved.map(label));
    } else if (current !== undefined) {
      edits.added.push(label(current));
    } else if (old !== undefined) {
      edits.removed.push(label(old));
    }
  }
  return hasEdits(edits) ? edits : undefined;
}

function fieldsOf(prompt: string): Map<string, string> | undefined {
  const document = /^\s*(?:\{|\[\s*\{)/.test(prompt) ? tryParseJson(prompt, false) : undefined;
  if (document === undefined) return undefined;
  const fields = new Map<string, string>();
  const collect = (value: JsonValue, keys: string[]): boolean => {
    const path = keys.join('.');
    if (keys.length > LIMITS.parametersDepth || path.length > MAX_PATH) return false;
    if (
      isJsonObject(value) ||
      (Array.isArray(value) && value.some((item) => item && typeof item === 'object'))
    ) {
      return Object.entries(value).every(([key, inner]) => collect(inner, [...keys, key]));
    }
    if (fields.has(path)) return false;
    const texts = [value].flat().map((item) => textOf(item) ?? JSON.stringify(item));
    fields.set(path, texts.join(', '));
    return true;
  };
  return collect(document, []) ? fields : undefined;
}
