import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Session } from '../api/types.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import type { HistoryEntry } from '../timeline/history.js';
import type { HistoryLoad } from '../timeline/use-history.js';
import { clamp } from '../viewer/zoom.js';
import { GridTile, tileId } from './grid-tile.js';
import type { GridSelection } from './use-grid-selection.js';
import { useGridWindow } from './use-grid-window.js';

interface Props {
  /** The key under which the scroll position is kept. */
  name: string;
  session: Session;
  shown: HistoryEntry[];
  selection: GridSelection;
  setVisibleRange: HistoryLoad['setVisibleRange'];
  onOpen: (entries: HistoryEntry[]) => void;
}

/** Only the rows in view, and a few beside them, are in the document. */
export function Tiles({ name, session, shown, selection, setVisibleRange, onOpen }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const view = useGridWindow(name, scroller, shown);
  const { columns, rowHeight, start, end } = view;
  const { at, selected } = selection;
  const cursor = shown[at]?.index;
  const drawn = shown.slice(start, end);
  // Hidden rejected entries past either end are refreshed too, as another client may have changed
  // their rating.
  const [lowest, highest] = [shown[end]?.index ?? 0, shown[start - 1]?.index ?? Infinity];
  useEffect(() => setVisibleRange(lowest, highest), [setVisibleRange, lowest, highest]);
  useLayoutEffect(() => scroller.current?.focus({ preventScroll: true }), []);

  const moveBy = (by: number) => (event: KeyboardEvent) => {
    const to = clamp(at + by, 0, shown.length - 1);
    const index = shown[to]?.index;
    if (index === undefined) return;
    if (event.shiftKey) selection.extendTo(index);
    else selection.moveTo(index);
    scroller.current?.focus();
    view.reveal(to);
  };
  const page = columns * Math.max(1, view.rowsInView - 1);
  useShortcuts({
    ArrowLeft: moveBy(-1),
    ArrowRight: moveBy(1),
    ArrowUp: moveBy(at < columns ? 0 : -columns),
    ArrowDown: moveBy(columns),
    PageUp: moveBy(-page),
    PageDown: moveBy(page),
    Home: moveBy(-Infinity),
    End: moveBy(Infinity),
  });

  /** These keys work only in the grid, because they mean something else on a button. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') onOpen(selection.targets);
    else if (event.key === ' ' && cursor !== undefined) selection.toggle(cursor);
    else return;
    event.preventDefault();
  }
  function click(index: number, event: MouseEvent): void {
    if (event.shiftKey) selection.extendTo(index);
    else if (selected.length > 0) selection.toggle(index);
    else if (event.ctrlKey || event.metaKey) selection.toggle(cursor ?? index, index);
    else selection.moveTo(index);
  }

  return (
    <div
      ref={scroller}
      class="grid-tiles"
      role="listbox"
      aria-label="Iterations, newest first"
      aria-multiselectable
      aria-activedescendant={
        cursor !== undefined && at >= start && at < end ? tileId(cursor) : undefined
      }
      data-selecting={selected.length > 0}
      tabIndex={0}
      onScroll={view.onScroll}
      onKeyDown={onKeyDown}
    >
      <div
        style={{
          height: `${view.height}px`,
          paddingTop: `${(start / columns) * rowHeight}px`,
          gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
          gridAutoRows: `${rowHeight}px`,
        }}
      >
        {drawn.map((entry, offset) => (
          <GridTile
            key={entry.index}
            sessionId={session.id}
            entry={entry}
            position={start + offset}
            total={shown.length}
            isSelected={selection.has(entry.index)}
            hasCursor={entry.index === cursor}
            isCurrent={entry.index === session.currentIndex}
            onClick={(event) => click(entry.index, event)}
            onToggle={() => selection.toggle(entry.index)}
            onOpen={() => onOpen([entry])}
          />
        ))}
      </div>
    </div>
  );
}
