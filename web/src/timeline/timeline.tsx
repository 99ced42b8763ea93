import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Session } from '../api/types.js';
import type { Side } from '../controls/side-tag.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { useSize } from '../controls/use-size.js';
import type { Selection } from '../routes.js';
import { clamp } from '../viewer/zoom.js';
import { Graph, ROW_HEIGHT } from './graph.js';
import type { HistoryEntry } from './history.js';
import { rowsOf } from './rows.js';
import { Step, stepId } from './step.js';
import type { HistoryLoad } from './use-history.js';

interface Props {
  session: Session;
  entries: HistoryEntry[];
  setVisibleRange: HistoryLoad['setVisibleRange'];
  selection?: Selection;
  onPick: (side: Side, index: number, isStep?: boolean) => void;
}

const OVERSCAN_ROWS = 4;

/** Only the rows in view, and a few beside them, are in the document. */
export function Timeline({ session, entries, setVisibleRange, selection, onPick }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const { height } = useSize(scroller);
  const [topRow, setTopRow] = useState(0);
  const { rows, rowAt, lanes } = useMemo(() => {
    const laid = rowsOf(entries);
    return {
      rows: laid,
      rowAt: new Map(laid.flatMap((row, at) => row.entries.map(({ index }) => [index, at]))),
      lanes: laid.reduce((most, { lines }) => Math.max(most, (lines.dot ?? 0) + 1), 1),
    };
  }, [entries]);
  const first = Math.max(0, topRow - OVERSCAN_ROWS);
  const shown = rows.slice(first, topRow + Math.ceil(height / ROW_HEIGHT) + OVERSCAN_ROWS);
  const indices = shown.flatMap((row) => row.entries.map(({ index }) => index));
  const [lowest, highest] = [Math.min(...indices), Math.max(...indices)];
  useEffect(() => setVisibleRange(lowest, highest), [setVisibleRange, lowest, highest]);

  // New rows arrive at the top, and must not push away what is being read further down.
  const previousRows = useRef(rows);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (element && element.scrollTop > 0) {
      const was = Math.floor(element.scrollTop / ROW_HEIGHT);
      const now = rowAt.get(previousRows.current[was]?.entries[0].index ?? -1) ?? was;
      if (now !== was) element.scrollTop += (now - was) * ROW_HEIGHT;
    }
    previousRows.current = rows;
  }, [rows, rowAt]);

  const { a, b } = selection ?? {};
  const revealed = useRef<Partial<Selection>>({});
  useLayoutEffect(() => {
    const element = scroller.current;
    const moved = b !== revealed.current.b ? b : a !== revealed.current.a ? a : undefined;
    const at = rowAt.get(moved ?? -1);
    if (!element || at === undefined) return;
    revealed.current = { a, b };
    const top = at * ROW_HEIGHT;
    const room = element.clientHeight - ROW_HEIGHT;
    const nearest = clamp(element.scrollTop, top - room, top);
    const isNear = Math.abs(nearest - element.scrollTop) <= 2 * ROW_HEIGHT;
    element.scrollTop = isNear ? nearest : top - room / 2;
  }, [a, b, rowAt]);

  /** Moves A or B through the list, skipping the row of the other. */
  const move = (order: () => HistoryEntry[], by: number) => (event: KeyboardEvent) => {
    const [own, other] = event.shiftKey ? [a ?? b, b] : [b, a];
    const list = order().filter(({ index }) => index === own || index !== other);
    const next = list[clamp(list.findIndex(({ index }) => index === own) + by, 0, list.length - 1)];
    if (next && next.index !== own) onPick(event.shiftKey ? 'a' : 'b', next.index, true);
  };
  const asShown = (): HistoryEntry[] => rows.flatMap((row) => row.entries);
  useShortcuts({
    ArrowUp: move(asShown, -1),
    ArrowDown: move(asShown, 1),
    ArrowRight: move(() => entries, -1),
    ArrowLeft: move(() => entries, 1),
    Home: move(() => entries, -Infinity),
    End: move(() => entries, Infinity),
  });

  return (
    <div
      ref={scroller}
      class="timeline"
      role="listbox"
      aria-label="Iterations, newest first"
      aria-multiselectable
      aria-activedescendant={b !== undefined && indices.includes(b) ? stepId(b) : undefined}
      tabIndex={0}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <div
        style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}
      >
        {shown.map((row) => (
          <div key={row.entries[0].index} class={row.isStrip ? 'row strip' : 'row'}>
            <Graph
              row={row}
              lanes={lanes}
              isCurrent={row.entries[0].index === session.currentIndex}
            />
            <div class="steps" data-batch={row.batchSize > 1}>
              {row.entries.map((entry) => (
                <Step
                  key={entry.index}
                  sessionId={session.id}
                  entry={entry}
                  row={row}
                  side={entry.index === b ? 'b' : entry.index === a ? 'a' : undefined}
                  isCurrent={entry.index === session.currentIndex}
                  onPick={onPick}
                />
              ))}
            </div>
          </div>
        ))}
      </div>
    </div>
  );
}
