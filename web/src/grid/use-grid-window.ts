import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { useSize } from '../controls/use-size.js';
import { usePersistentState } from '../navigation/use-persistent-state.js';
import type { HistoryEntry } from '../timeline/history.js';
import { clamp } from '../viewer/zoom.js';
import { positionOf } from './use-grid-selection.js';

const TILE_WIDTH = { narrowest: 116, widest: 200, share: 1 / 7 };
const CAPTION_HEIGHT = 42;
const OVERSCAN_ROWS = 2;

export interface GridWindow {
  columns: number;
  rowHeight: number;
  rowsInView: number;
  height: number;
  /** The positions to draw. */
  start: number;
  end: number;
  onScroll: () => void;
  reveal: (position: number) => void;
}

/** Which tiles are in or near the view. The top one stays there as tiles come, go or are resized. */
export function useGridWindow(
  name: string,
  scroller: RefObject<HTMLElement | null>,
  shown: HistoryEntry[],
): GridWindow {
  const { width, height } = useSize(scroller);
  const tileWidth = clamp(width * TILE_WIDTH.share, TILE_WIDTH.narrowest, TILE_WIDTH.widest);
  const columns = Math.max(1, Math.floor(width / tileWidth));
  const rowHeight = Math.round(width / columns) + CAPTION_HEIGHT;
  const [topRow, setTopRow] = useState(0);
  // Mutated in place, since it changes with every scroll and no render depends on it.
  const [top] = usePersistentState<{ index?: number; share: number }>(`${name} top`, { share: 0 });

  useLayoutEffect(() => {
    const element = scroller.current;
    const at = top.index === undefined ? -1 : positionOf(shown, top.index);
    if (!element || width === 0 || at < 0) return;
    const wanted = (Math.floor(at / columns) + top.share) * rowHeight;
    if (Math.abs(element.scrollTop - wanted) >= 1) element.scrollTop = wanted;
    setTopRow(Math.floor(element.scrollTop / rowHeight));
  }, [scroller, top, shown, width, columns, rowHeight]);

  function onScroll(): void {
    const rows = (scroller.current?.scrollTop ?? 0) / rowHeight;
    const row = Math.max(0, Math.floor(rows));
    // At the very top there is no anchor, so new iterations scroll into view.
    Object.assign(top, {
      index: rows > 0 ? shown[row * columns]?.index : undefined,
      share: rows % 1,
    });
    setTopRow(row);
  }
  const rowsInView = Math.ceil(height / rowHeight);
  const rows = Math.ceil(shown.length / columns);
  const firstRow = Math.min(topRow, Math.max(0, rows - rowsInView));
  return {
    columns,
    rowHeight,
    rowsInView,
    height: rows * rowHeight,
    start: Math.max(0, firstRow - OVERSCAN_ROWS) * columns,
    end: (firstRow + rowsInView + OVERSCAN_ROWS) * columns,
    onScroll,
    reveal(position) {
      const element = scroller.current;
      if (!element) return;
      const rowTop = Math.floor(position / columns) * rowHeight;
      element.scrollTop = clamp(element.scrollTop, rowTop + rowHeight - height, rowTop);
      onScroll();
    },
  };
}
