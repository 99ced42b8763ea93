import type { JsonValue } from '../api/types.js';

export interface Axis {
  name: string;
  values: JsonValue[];
}

export interface Sweep {
  columns: Axis;
  rows: Axis;
  /** By row and column, the position of the item there. */
  cells: (number | undefined)[][];
}

type Values = Record<string, JsonValue | undefined>;

const keyOf = (value: JsonValue | undefined): string => JSON.stringify(value ?? null);

/** Numbers are sorted, with null first. Other values keep their order of appearance. */
function axisOf(name: string, items: Values[]): Axis {
  const distinct = new Map(items.map((item) => [keyOf(item[name]), item[name] ?? null]));
  const values = [...distinct.values()];
  if (values.every((value) => value === null || typeof value === 'number')) {
    values.sort((a, b) => (a ?? -Infinity) - (b ?? -Infinity));
  }
  return { name, values };
}

const stepOf = ({ name, values }: Axis, item: Values): number =>
  values.findIndex((value) => keyOf(value) === keyOf(item[name]));

/** The items' positions, along the axis if only one thing varies. */
export function orderOf([name, other]: string[], items: Values[]): number[] {
  if (name === undefined || other !== undefined) return [...items.keys()];
  const axis = axisOf(name, items);
  const steps = items.map((item) => stepOf(axis, item));
  return [...items.keys()].sort((a, b) => (steps[a] ?? 0) - (steps[b] ?? 0));
}

/** A table, if two things vary, no two items share a cell, and more than half of it is filled. */
export function sweepOf(varying: string[], items: Values[], isWide: boolean): Sweep | undefined {
  if (varying.length !== 2) return undefined;
  const axes = varying.map((name) => axisOf(name, items));
  axes.sort((a, b) => (a.values.length - b.values.length) * (isWide ? -1 : 1));
  const [columns, rows] = axes;
  if (!columns || !rows || columns.values.length * rows.values.length >= 2 * items.length) {
    return undefined;
  }
  const cells = rows.values.map(() => columns.values.map((): number | undefined => undefined));
  for (const [at, item] of items.entries()) {
    const [row, column] = [cells[stepOf(rows, item)], stepOf(columns, item)];
    if (!row || row[column] !== undefined) return undefined;
    row[column] = at;
  }
  return { columns, rows, cells };
}
