import { useLayoutEffect, useMemo } from 'preact/hooks';
import { usePersistentState } from '../navigation/use-persistent-state.js';
import type { HistoryEntry } from '../timeline/history.js';

interface State {
  cursor?: number;
  /** Where a range starts, and what was selected before it. */
  range?: { from: number; base: number[] };
  selected: Set<number>;
}

export interface GridSelection {
  /** The cursor's position among the entries; -1 while it has none. */
  at: number;
  /** Only what is shown: nothing acts on a hidden picture. */
  selected: HistoryEntry[];
  /** What a command acts on: the selection, or without one the picture under the cursor. */
  targets: HistoryEntry[];
  has: (index: number) => boolean;
  moveTo: (index: number) => void;
  extendTo: (index: number) => void;
  toggle: (...indices: number[]) => void;
  select: (entries: HistoryEntry[]) => void;
}

/** The position of an iteration among entries, newest first. If it is gone, of the next older. */
export const positionOf = (entries: HistoryEntry[], wanted: number): number =>
  entries.findIndex(({ index }) => index <= wanted);

/** The selection is kept as iteration indices, because new work shifts every position. */
export function useGridSelection(
  name: string,
  shown: HistoryEntry[],
  isFullyLoaded: boolean,
): GridSelection {
  const [state, setState] = usePersistentState<State>(`${name} selection`, { selected: new Set() });
  const newest = shown[0]?.index;
  useLayoutEffect(() => {
    setState((now) => (now.cursor === undefined ? { ...now, cursor: newest } : now));
  }, [newest, setState]);

  const found = positionOf(shown, state.cursor ?? Infinity);
  const at = found < 0 && isFullyLoaded ? shown.length - 1 : found;
  const selected = useMemo(
    () => shown.filter(({ index }) => state.selected.has(index)),
    [shown, state.selected],
  );
  return {
    at,
    selected,
    targets: selected.length > 0 || at < 0 ? selected : shown.slice(at, at + 1),
    has: (index) => state.selected.has(index),
    moveTo: (cursor) => setState((now) => ({ cursor, selected: now.selected })),
    extendTo: (cursor) =>
      setState((now) => {
        const range = now.range ?? { from: shown[at]?.index ?? cursor, base: [...now.selected] };
        const [low, high] = [Math.min(range.from, cursor), Math.max(range.from, cursor)];
        const within = shown.map(({ index }) => index).filter((one) => one >= low && one <= high);
        return { cursor, range, selected: new Set([...range.base, ...within]) };
      }),
    toggle: (...indices) =>
      setState((now) => {
        const next = new Set(now.selected);
        for (const index of new Set(indices)) if (!next.delete(index)) next.add(index);
        return { cursor: indices.at(-1), selected: next };
      }),
    select: (entries) =>
      setState(({ cursor }) => ({ cursor, selected: new Set(entries.map(({ index }) => index)) })),
  };
}
