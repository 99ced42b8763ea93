import { isJsonObject, type JsonValue } from '../common/json.js';
import { storableParameters } from '../formats/storable.js';

/** Stands for a secret or an embedded file, so that a change to one can still be told. */
export const HIDDEN = '(hidden)';

/** A value as `parameters` would hold it when read from a file, given the dotted names it goes by. */
export function publicValue(names: readonly string[], value: JsonValue): JsonValue {
  const isPrivate = (name: string): boolean => storable(name, true) === undefined;
  if (names.some((name) => name.split('.').some(isPrivate))) return HIDDEN;
  const kept = storable('value', value);
  return kept === undefined ? HIDDEN : kept;
}

/** Without home folders, and without the credentials in addresses. */
export function publicText(text: string): string {
  const kept = storable('text', text);
  return typeof kept === 'string' ? kept : HIDDEN;
}

/** One level down, since at the top `storableParameters` also drops names such as `index`. */
function storable(name: string, value: JsonValue): JsonValue | undefined {
  const { inputs } = storableParameters({ inputs: { [name]: value } }, new Set());
  return isJsonObject(inputs) ? Object.values(inputs)[0] : undefined;
}
