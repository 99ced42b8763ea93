import { useLayoutEffect, useMemo } from 'preact/hooks';
import { usePersistentState } from '../navigation/use-persistent-state.js';
import { positionOf, type HistoryEntry } from '../timeline/history.js';
import { indicesOf } from './use-culling.js';

interface State {
  cursor?: number;
  /** Whether the user put the cursor there, rather than the grid. */
  isChosen?: boolean;
  /** Where a range starts, and what was selected before it. */
  range?: { from: number; base: number[] };
  selected: Set<number>;
}

export type GridSelection = ReturnType<typeof useGridSelection>;

/** The selection is kept as iteration indices, because new work shifts every position. */
export function useGridSelection(
  name: string,
  shown: HistoryEntry[],
  isFullyLoaded: boolean,
  isInView: (position: number) => boolean,
) {
  const [state, setState] = usePersistentState<State>(`${name} selection`, { selected: new Set() });
  const newest = shown[0]?.index;
  useLayoutEffect(() => {
    setState((now) => (now.cursor === undefined ? { ...now, cursor: newest } : now));
  }, [newest, setState]);

  // A picture that is hidden or erased leaves the selection, and is not in it when it comes back.
  useLayoutEffect(() => {
    const present = new Set(indicesOf(shown));
    const unreadBelow = isFullyLoaded ? 0 : (shown.at(-1)?.index ?? Infinity);
    setState((now) => {
      const kept = [...now.selected].filter((index) => present.has(index) || index < unreadBelow);
      return kept.length < now.selected.size
        ? { cursor: now.cursor, selected: new Set(kept) }
        : now;
    });
  }, [shown, isFullyLoaded, setState]);

  const found = positionOf(shown, state.cursor ?? Infinity);
  const at = found < 0 && isFullyLoaded ? shown.length - 1 : found;
  const outlined = isInView(at) ? shown[at] : undefined;
  const selected = useMemo(
    () => shown.filter(({ index }) => state.selected.has(index)),
    [shown, state.selected],
  );
  return {
    /** The cursor's position among the entries; -1 while it has none. */
    at,
    /** The picture under the cursor, while the user can see it. */
    outlined,
    selected,
    /** What a command acts on: the selection, or without one the outlined picture. */
    targets: selected.length === 0 && outlined ? [outlined] : selected,
    has: (index: number) => state.selected.has(index),
    moveTo: (cursor: number) =>
      setState((now) => ({ cursor, isChosen: true, selected: now.selected })),
    extendTo: (cursor: number) =>
      setState((now) => {
        const range = now.range ?? { from: shown[at]?.index ?? cursor, base: [...now.selected] };
        const [low, high] = [Math.min(range.from, cursor), Math.max(range.from, cursor)];
        const within = indicesOf(shown).filter((one) => one >= low && one <= high);
        return { cursor, range, selected: new Set([...range.base, ...within]) };
      }),
    toggle: (cursor: number) =>
      setState((now) => {
        const next = new Set(now.selected);
        if (!next.delete(cursor)) next.add(cursor);
        return { cursor, selected: next };
      }),
    /** Starts a selection with a picture, and with the outlined one if the user chose that. */
    startWith(cursor: number) {
      const chosen = state.isChosen && outlined?.index === state.cursor ? state.cursor : undefined;
      setState({ cursor, selected: new Set([chosen ?? cursor, cursor]) });
    },
    select: (entries: HistoryEntry[]) =>
      setState(({ cursor }) => ({ cursor, selected: new Set(indicesOf(entries)) })),
  };
}
