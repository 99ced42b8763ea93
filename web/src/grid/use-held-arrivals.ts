import { useMemo, useRef, useState } from 'preact/hooks';
import type { HistoryEntry } from '../timeline/history.js';

const RESTING_MS = 1500;

/**
 * New iterations shift every tile, so they are held back while the pointer moves. Returns the
 * entries to show, and the function to call when the pointer moves.
 */
export function useHeldArrivals(entries: HistoryEntry[]): [HistoryEntry[], () => void] {
  const [newest, setNewest] = useState<number>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const shown = useMemo(
    () => (newest === undefined ? entries : entries.filter(({ index }) => index <= newest)),
    [entries, newest],
  );
  function hold(): void {
    setNewest(newest ?? entries[0]?.index);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setNewest(undefined), RESTING_MS);
  }
  return [shown, hold];
}
