import type { Dimensions } from '../../images/image.js';
import type { Item } from './captions.js';

const SHEET_WIDTH = 1680;
const MAX_CELL_WIDTH = 768;
const MAX_COLUMNS = 5;
/** Height over width. A picture outside this range is letterboxed. */
const [MIN_ASPECT, MAX_ASPECT] = [0.4, 1.8];

/** The pictures keep their order. In a sweep of two settings, each row holds one value of one. */
export function layOutSheet(
  sizes: Dimensions[],
  items: Item[],
): { columns: number; cell: Dimensions } {
  const count = sizes.length;
  const columns = sweepColumns(items) ?? (count <= 3 ? count : Math.ceil(Math.sqrt(count)));
  const width = Math.min(MAX_CELL_WIDTH, Math.floor(SHEET_WIDTH / columns));
  const tallest = Math.max(MIN_ASPECT, ...sizes.map((size) => size.height / size.width));
  return { columns, cell: { width, height: Math.round(width * Math.min(MAX_ASPECT, tallest)) } };
}

function sweepColumns(items: Item[]): number | undefined {
  const names = Object.keys(items[0]?.values ?? {});
  if (names.length !== 2) return undefined;
  for (const name of names) {
    const texts = items.map(({ values }) => JSON.stringify(values[name]));
    const run = texts.findIndex((text) => text !== texts[0]);
    const isInRows = texts.every((text, at) => text === texts[at - (at % run)]);
    if (run > 1 && run <= MAX_COLUMNS && isInRows) return run;
  }
  return undefined;
}
