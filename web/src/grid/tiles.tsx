import { useEffect, useLayoutEffect } from 'preact/hooks';
import type { Session } from '../api/types.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import type { HistoryEntry } from '../timeline/history.js';
import type { HistoryLoad } from '../timeline/use-history.js';
import { clamp } from '../viewer/zoom.js';
import { GridTile, tileId } from './grid-tile.js';
import type { GridSelection } from './use-grid-selection.js';
import type { GridWindow } from './use-grid-window.js';

interface Props {
  view: GridWindow;
  session: Session;
  shown: HistoryEntry[];
  selection: GridSelection;
  setVisibleRange: HistoryLoad['setVisibleRange'];
  onOpen: (entries: HistoryEntry[]) => void;
  onPointerMove: () => void;
}

/** Only the rows in view, and a few beside them, are in the document. */
export function Tiles(props: Props) {
  const { view, session, shown, selection, setVisibleRange, onOpen, onPointerMove } = props;
  const { scroller, columns, rowHeight, start, end } = view;
  const { at, outlined, selected } = selection;
  const isEmpty = shown.length === 0;
  const cursor = shown[at]?.index;
  const drawn = shown.slice(start, end);
  // Hidden rejected entries past either end are refreshed too, as another client may have changed
  // their rating.
  const [lowest, highest] = [shown[end]?.index ?? 0, shown[start - 1]?.index ?? Infinity];
  useEffect(() => setVisibleRange(lowest, highest), [setVisibleRange, lowest, highest]);
  useLayoutEffect(() => scroller.current?.focus({ preventScroll: true }), [scroller, isEmpty]);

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
    ArrowUp: moveBy(view.placeOf(at).row === 0 ? 0 : -columns),
    ArrowDown: moveBy(columns),
    PageUp: moveBy(-page),
    PageDown: moveBy(page),
    Home: moveBy(-Infinity),
    End: moveBy(Infinity),
    ' ': () => outlined && selection.toggle(outlined.index),
  });

  function click(index: number, event: MouseEvent): void {
    if (event.shiftKey) selection.extendTo(index);
    else if (selected.length > 0) selection.toggle(index);
    else if (event.ctrlKey || event.metaKey) selection.startWith(index);
    else selection.moveTo(index);
  }

  return (
    <div
      ref={scroller}
      class="grid-tiles"
      role="listbox"
      aria-label="Iterations, newest first"
      aria-multiselectable
      aria-activedescendant={outlined && tileId(outlined.index)}
      hidden={isEmpty}
      data-selecting={selected.length > 0}
      tabIndex={0}
      onScroll={view.onScroll}
      onPointerMove={onPointerMove}
    >
      <div
        style={{
          height: `${view.height}px`,
          paddingTop: `${view.placeOf(start).row * rowHeight}px`,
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
            column={view.placeOf(start + offset).column}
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
