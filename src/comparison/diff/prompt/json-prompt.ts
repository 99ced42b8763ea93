import { textOf } from '../../../generators/json-fields.js';
import { LIMITS } from '../../../platform/limits.js';
import { isJsonObject, type JsonValue, tryParseJson } from '../../../platform/text/json.js';
import { Alignment } from './alignment.js';
import { editsOf, hasEdits, noEdits, type Edits, type Replacement } from './edits.js';

/** Every edit repeats its path, so a prompt with longer paths is compared as text. */
const MAX_PATH = 200;

/**
 * Compares two prompts that are JSON field by field; each edit starts with its field's path.
 * Undefined if either is not JSON, or if the values that differ are longer than `maxLength` in all.
 */
export function jsonEdits(from: string, to: string, maxLength = Infinity): Edits | undefined {
  const olds = fieldsOf(from);
  const news = olds && fieldsOf(to);
  if (!olds || !news) return undefined;
  const changed = [...new Set([...olds.keys(), ...news.keys()])]
    .map((path) => ({ path, from: olds.get(path), to: news.get(path) }))
    .filter((field) => field.from !== field.to);
  if (changed.flatMap((field) => [field.from, field.to]).join('').length > maxLength)
    return undefined;

  const fields = changed
    .map((field) => ({ ...field, edits: valueEdits(field) }))
    .filter(({ edits }) => hasEdits(edits));
  const texts = (kind: 'added' | 'removed' | 'moved'): string[] =>
    fields.flatMap(({ path, edits }) => edits[kind].map((text) => `${path}: ${text}`));
  const pairs = (kind: 'replaced' | 'reordered'): Replacement[] =>
    fields.flatMap(({ path, edits }) =>
      edits[kind].map((edit) => ({ ...edit, from: `${path}: ${edit.from}` })),
    );
  return {
    added: texts('added'),
    removed: texts('removed'),
    moved: texts('moved'),
    replaced: pairs('replaced'),
    reordered: pairs('reordered'),
    fields,
  };
}

function valueEdits({ from, to }: Partial<Replacement>): Edits {
  if (from !== undefined && to !== undefined) return editsOf(new Alignment(from, to));
  return {
    ...noEdits(),
    added: to === undefined ? [] : [to],
    removed: from === undefined ? [] : [from],
  };
}

function fieldsOf(prompt: string): Map<string, string> | undefined {
  const document = /^\s*(?:\{|\[\s*\{)/.test(prompt) ? tryParseJson(prompt) : undefined;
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
