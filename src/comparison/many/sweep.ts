import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { columnOf, countKinds, followsFrom, type Column } from '../diff/variations/column.js';

export interface Sweep {
  /** Each axis has its different values, in order. */
  columns: Column;
  rows: Column;
  /** By row and column, the position of the item there. */
  cells: (number | undefined)[][];
}

/** The items' positions, along the axis if only one thing varies. */
export function orderOf([name, other]: string[], items: JsonObject[]): number[] {
  if (name === undefined || other !== undefined) return [...items.keys()];
  const { steps } = axisOf(columnOf(name, items));
  return [...items.keys()].sort((a, b) => (steps[a] ?? 0) - (steps[b] ?? 0));
}

/**
 * A table, if two things give each item a cell of its own, and more than half of the cells are
 * filled. Whatever else varies must go along with one of the two, as a VAE may with its model.
 */
export function sweepOf(
  varying: string[],
  items: JsonObject[],
  isWide: boolean,
): Sweep | undefined {
  const all = varying.map((name) => columnOf(name, items));
  const finestFirst = all.sort((a, b) => countKinds([b]) - countKinds([a]));
  const [long] = finestFirst;
  const [short, ...rest] = finestFirst.filter((column) => long && !followsFrom(column, [long]));
  if (!long || !short || !rest.every((column) => followsFrom(column, [short]))) return undefined;
  const hasOwnCells = countKinds([long, short]) === items.length;
  if (!hasOwnCells || countKinds([long]) * countKinds([short]) >= 2 * items.length)
    return undefined;

  const [across, down] = isWide ? [axisOf(long), axisOf(short)] : [axisOf(short), axisOf(long)];
  const cells = down.axis.values.map((_, row) =>
    across.axis.values.map((__, column) =>
      [...items.keys()].find((at) => down.steps[at] === row && across.steps[at] === column),
    ),
  );
  return { columns: across.axis, rows: down.axis, cells };
}

/** Numbers are sorted, with null first. Other values keep their order of appearance. */
function axisOf({ name, values }: Column): { axis: Column; steps: number[] } {
  const keyOf = (value: JsonValue): string => JSON.stringify(value);
  const distinct = [...new Map(values.map((value) => [keyOf(value), value])).values()];
  if (distinct.every((value) => value === null || typeof value === 'number')) {
    distinct.sort((a, b) => (a ?? -Infinity) - (b ?? -Infinity));
  }
  const keys = distinct.map(keyOf);
  const steps = values.map((value) => keys.indexOf(keyOf(value)));
  return { axis: { name, values: distinct }, steps };
}
