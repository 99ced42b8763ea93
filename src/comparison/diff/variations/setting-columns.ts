import { isJsonObject, type JsonObject, type JsonValue } from '../../../platform/text/json.js';
import { parameterPath } from '../parameter-diff.js';
import type { Column } from './column.js';

/** A column for each setting, named by its dotted path as in `parametersDetail`. */
export function settingColumns(settings: JsonObject[]): Column[] {
  const columns = new Map<string, JsonValue[]>();
  const collect = (object: JsonObject, prefix: string, at: number): void => {
    for (const [key, value] of Object.entries(object)) {
      const path = parameterPath(prefix, key);
      if (isJsonObject(value)) {
        collect(value, `${path}.`, at);
        continue;
      }
      const values = columns.get(path) ?? settings.map(() => null);
      values[at] = value;
      columns.set(path, values);
    }
  };
  for (const [at, each] of settings.entries()) collect(each, '', at);
  return [...columns].map(([name, values]) => ({ name, values }));
}
