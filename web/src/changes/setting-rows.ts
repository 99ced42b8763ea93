import { isJsonObject, type JsonObject, type JsonValue } from '../../../src/platform/text/json.js';
import { valueText } from '../controls/wording.js';

type SettingRow = [path: string, text: string];

/** One row for each setting, with nested ones under the dotted paths that a comparison shows. */
export function settingRows(parameters: JsonObject): SettingRow[] {
  return Object.entries(parameters).flatMap(([name, value]) => rowsOf(name, value));
}

function rowsOf(path: string, value: JsonValue): SettingRow[] {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (entries.length === 0) return [[path, valueText(value)]];
  const items = Array.isArray(value) ? value.map(listItemText) : undefined;
  if (items?.every((text) => text !== undefined)) return [[path, items.join(', ')]];
  return entries.flatMap(([key, inner]) => rowsOf(`${path}.${key}`, inner));
}

/** A plain value, or a LoRA as `ink (0.8)`. Undefined for an item that needs rows of its own. */
function listItemText(item: JsonValue): string | undefined {
  if (Array.isArray(item)) return undefined;
  if (!isJsonObject(item)) return valueText(item);
  const { name, weight, ...others } = item;
  if (typeof name !== 'string' || Object.keys(others).length > 0) return undefined;
  return weight === undefined ? name : `${name} (${valueText(weight)})`;
}
