import { isJsonObject, type JsonObject, type JsonValue } from '../../../platform/text/json.js';
import { isSameValue, parameterPath } from '../parameter-diff.js';

/** One thing that several recipes may differ in. */
export interface Column {
  name: string;
  /** One for each recipe; null where it lacks the thing. */
  values: JsonValue[];
}

export function columnOf(name: string, rows: JsonObject[]): Column {
  return { name, values: rows.map((row) => row[name] ?? null) };
}

/** Whether recipes that agree in all of `others` always agree in `column` too. */
export function followsFrom(column: Column, others: Column[]): boolean {
  return countKinds([column, ...others]) === countKinds(others);
}

/** The number of different rows that these columns have. */
export function countKinds(columns: Column[]): number {
  const rows = columns[0]?.values.map((_, at) => columns.map(({ values }) => values[at]));
  return new Set(rows?.map((row) => JSON.stringify(row))).size || 1;
}

export function isVarying({ name, values: [first = null, ...others] }: Column): boolean {
  return others.some((value) => !isSameValue(first, value, name));
}

/** Whether the recipes that have the thing differ in it. */
export function variesWhereSet({ name, values }: Column): boolean {
  return isVarying({ name, values: values.filter((value) => value !== null) });
}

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
