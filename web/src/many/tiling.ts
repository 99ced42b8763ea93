import type { Size } from '../viewer/zoom.js';

interface Tiling {
  columns: number;
  paneHeight: number;
}

interface Tiles {
  count: number;
  /** Of the pictures, width to height. */
  aspect: number;
  captionHeight: number;
}

/** Rather than make pictures smaller than this, the page scrolls. */
const MIN_WIDTH = 150;

/** As much height as the room has for each row, unless that makes the pictures too small. */
export function tilingFor(
  room: Size,
  { count, aspect, captionHeight }: Tiles,
  columns: number,
): Tiling {
  const paneWidth = room.width / columns;
  const share = Math.floor(room.height / Math.ceil(count / columns)) - captionHeight;
  const fits = share * aspect >= Math.min(paneWidth, MIN_WIDTH);
  const natural = Math.min(paneWidth / aspect, room.height * 0.7);
  // Some extra height shows more of a zoomed picture, but too much separates it from its caption.
  return {
    columns,
    paneHeight: Math.round(fits ? Math.min(share, natural * 1.5) : natural),
  };
}

/** The layout that shows all pictures at once and largest. If none fits, the page scrolls. */
export function bestTiling(room: Size, tiles: Tiles): Tiling {
  const { count, aspect, captionHeight } = tiles;
  const widthWith = (columns: number): number =>
    Math.min(
      room.width / columns,
      (room.height / Math.ceil(count / columns) - captionHeight) * aspect,
    );
  const choices = Array.from({ length: count }, (_, at) => at + 1);
  // Full rows read better, and are worth slightly smaller pictures.
  const score = (columns: number): number =>
    widthWith(columns) * (count % columns === 0 ? 1.25 : 1);
  const best = choices.reduce((a, b) => (score(b) > score(a) ? b : a));
  if (widthWith(best) >= MIN_WIDTH) return tilingFor(room, tiles, best);
  return tilingFor(
    room,
    tiles,
    Math.min(count, Math.max(2, Math.floor(room.width / (1.7 * MIN_WIDTH)))),
  );
}
