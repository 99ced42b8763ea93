import { storableParameters } from '../../generators/storable.js';
import { HIDDEN } from '../../platform/secrets/secrets.js';
import { isJsonObject, type JsonValue } from '../../platform/text/json.js';

/** The value without anything private. It is hidden whole if any of `names` marks a secret. */
export function publicValue(names: readonly string[], value: JsonValue): JsonValue {
  const parts = names.flatMap((name) => name.split('.')).filter(Boolean);
  if (parts.some((name) => storable(name, value) === undefined)) return HIDDEN;
  const kept = storable('name', value);
  return kept === undefined ? HIDDEN : kept;
}

/** Without secrets, home folders, and the credentials in addresses. */
export function publicText(text: string): string {
  const kept = storable('name', text);
  return typeof kept === 'string' ? kept : HIDDEN;
}

/** The value is nested, because at the top level `storableParameters` also drops harmless names. */
function storable(name: string, value: JsonValue): JsonValue | undefined {
  const { inputs } = storableParameters({ inputs: { [name]: value } }, new Set());
  return isJsonObject(inputs) ? Object.values(inputs)[0] : undefined;
}
