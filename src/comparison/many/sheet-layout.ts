import type { Caption, Grid } from '../../images/drawing/captioned-sheet.js';
import type { Dimensions, ImageFacts } from '../../images/image.js';
import { chunks } from '../../platform/collections/chunks.js';
import type { Iteration } from '../../sessions/iterations/iteration.js';
import { captionOf, visiblyVarying } from './captions.js';
import { clientCaptions } from './client-captions.js';
import type { Lineup } from './many.service.js';
import { orderOf, sweepOf } from './sweep.js';

export interface Tile extends Caption {
  image?: ImageFacts | null;
}

const SHEET_WIDTH = 1680;
const [MIN_CELL_WIDTH, MAX_CELL_WIDTH] = [336, 768];
/** Height over width. A picture outside this range is letterboxed. */
const [MIN_ASPECT, MAX_ASPECT] = [0.4, 1.8];

/** The pictures as the page shows them: a sweep in its rows and columns, and others in a square. */
export function layOut(
  lineup: Lineup,
  captions: string[],
  maxLength: number,
): { rows: Grid<Tile>; isSweep: boolean } {
  const { items, iterations } = lineup;
  const shown = { varying: clientCaptions(lineup, captions), items };
  const tiles = items.map((item, at) => ({
    ...captionOf(item, shown, maxLength),
    image: iterations[at]?.image,
  }));
  const [varying, values] = [visiblyVarying(lineup), items.map((item) => item.values)];
  const sweep = sweepOf(varying, values, true);
  const columns = items.length <= 3 ? items.length : Math.ceil(Math.sqrt(items.length));
  const cells = sweep?.cells ?? [...chunks(orderOf(varying, values), columns)];
  return { rows: cells.map((row) => row.map((at) => tiles[at ?? -1])), isSweep: Boolean(sweep) };
}

export function cellFor(columns: number, iterations: Iteration[]): Dimensions {
  const share = Math.floor(SHEET_WIDTH / columns);
  const width = Math.max(MIN_CELL_WIDTH, Math.min(MAX_CELL_WIDTH, share));
  const sizes = iterations.map(({ image, dimensions }) => image ?? dimensions);
  const tallest = Math.max(MIN_ASPECT, ...sizes.map((size) => size.height / size.width));
  return { width, height: Math.round(width * Math.min(MAX_ASPECT, tallest)) };
}
