import { useLayoutEffect, useRef } from 'preact/hooks';
import { useSize } from '../controls/use-size.js';
import { usePersistentState } from '../navigation/use-persistent-state.js';
import { positionOf, type HistoryEntry } from '../timeline/history.js';
import { clamp } from '../viewer/zoom.js';

const TILE_WIDTH = { narrowest: 116, widest: 200, share: 1 / 7 };
const CAPTION_HEIGHT = 42;
const OVERSCAN_ROWS = 2;

/** The first tile in view: its iteration, its column, and the share of its row that is scrolled past. */
interface Anchor {
  index: number;
  column: number;
  share: number;
}

export type GridWindow = ReturnType<typeof useGridWindow>;

/**
 * Which tiles are in or near the view. Those in view keep their places as tiles come and go above
 * them, because the first row starts with as many empty cells as that takes.
 */
export function useGridWindow(name: string, shown: HistoryEntry[]) {
  const scroller = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(scroller);
  const tileWidth = clamp(width * TILE_WIDTH.share, TILE_WIDTH.narrowest, TILE_WIDTH.widest);
  const columns = Math.max(1, Math.floor(width / tileWidth));
  const rowHeight = Math.round(width / columns) + CAPTION_HEIGHT;
  // At the very top there is no anchor, so new iterations come into view.
  const [anchor, setAnchor] = usePersistentState<Anchor | undefined>(`${name} top`, undefined);

  const found = anchor ? positionOf(shown, anchor.index) : 0;
  const anchorAt = found < 0 ? Math.max(0, shown.length - 1) : found;
  const emptyCells = ((anchor?.column ?? 0) + columns - (anchorAt % columns)) % columns;
  const placeOf = (position: number) => ({
    row: Math.floor((position + emptyCells) / columns),
    column: (position + emptyCells) % columns,
  });
  const firstIn = (row: number): number => Math.max(0, row * columns - emptyCells);
  const rows = Math.ceil((shown.length + emptyCells) / columns);
  const wantedTop = (placeOf(anchorAt).row + (anchor?.share ?? 0)) * rowHeight;
  const top = clamp(wantedTop, 0, Math.max(0, rows * rowHeight - height));

  useLayoutEffect(() => {
    const element = scroller.current;
    if (element && Math.abs(element.scrollTop - top) >= 1) element.scrollTop = top;
  }, [top]);

  function onScroll(): void {
    const scrollTop = scroller.current?.scrollTop ?? 0;
    // The effect above scrolls too, and must not lose an anchor whose page has yet to load.
    if (Math.abs(scrollTop - top) < 1 && scrollTop > 0) return;
    const at = firstIn(Math.floor(scrollTop / rowHeight));
    const index = scrollTop > 0 ? shown[at]?.index : undefined;
    const share = (scrollTop / rowHeight) % 1;
    setAnchor(index === undefined ? undefined : { index, column: placeOf(at).column, share });
  }
  const rowsInView = Math.ceil(height / rowHeight);
  const topRow = Math.floor(top / rowHeight);
  return {
    ...{ scroller, columns, rowHeight, rowsInView, placeOf, onScroll },
    height: rows * rowHeight,
    /** With `end`, the positions to draw. */
    start: firstIn(topRow - OVERSCAN_ROWS),
    end: firstIn(topRow + rowsInView + OVERSCAN_ROWS),
    isInView: (position: number): boolean => {
      const rowTop = placeOf(position).row * rowHeight;
      return rowTop + rowHeight > top + 1 && rowTop < top + height;
    },
    reveal: (position: number): void => {
      const element = scroller.current;
      if (!element) return;
      const rowTop = placeOf(position).row * rowHeight;
      element.scrollTop = clamp(element.scrollTop, rowTop + rowHeight - height, rowTop);
      onScroll();
    },
  };
}
