import { createContext } from 'preact';
import { useCallback, useRef, useState } from 'preact/hooks';
import { LIMITS } from '../../../src/platform/limits.js';
import { revisedAt } from '../activity/news.js';
import { sessionPath } from '../api/paths.js';
import { callApi, withQuery } from '../api/request.js';
import type { Page, Session, TimelineItem } from '../api/types.js';
import { useLoad } from '../api/use-load.js';
import { useStore } from '../state/store.js';
import { HistoryCache, type HistoryEntry, type Needs } from './history.js';

export interface HistoryLoad {
  /** Undefined until the first page has come. */
  entries?: HistoryEntry[];
  isComplete: boolean;
  error?: Error;
  retry: () => void;
  /** Says which indices are on screen, so that they are kept fresh. */
  setVisibleRange: (lowest: number, highest: number) => void;
}

/** The entries of the session that is open. */
export const SessionHistory = createContext<{ sessionId?: string; entries?: HistoryEntry[] }>({});

/** `isWhole` keeps fresh what is out of view too, for a screen that counts it and acts on it. */
export function useHistory({ id, updatedAt }: Session, isWhole: boolean): HistoryLoad {
  const [history] = useState(() => new HistoryCache());
  const [entries, setEntries] = useState<HistoryEntry[]>();
  const [visible, setVisible] = useState({ lowest: 0, highest: -1 });
  const revised = useStore(revisedAt);
  const needs: Needs = { version: updatedAt, ...visible, readAfter: isWhole ? revised : 0 };
  const latestNeeds = useRef(needs);
  latestNeeds.current = needs;

  const catchUp = useCallback(
    async (signal: AbortSignal) => {
      for (let range; (range = history.nextRange(latestNeeds.current));) {
        const reading = { version: latestNeeds.current.version, at: performance.now() };
        const query = { order: 'desc', limit: LIMITS.pageItems, cursor: range.cursor };
        const path = withQuery(`${sessionPath(id)}/iterations`, query);
        history.addPage(range, await callApi<Page<TimelineItem>>(path, { signal }), reading);
        setEntries(history.entries);
      }
    },
    [id, history],
  );
  const { error, retry } = useLoad(catchUp, JSON.stringify(needs));
  const setVisibleRange = useCallback(
    (lowest: number, highest: number) => setVisible({ lowest, highest }),
    [],
  );
  return { entries, isComplete: history.isComplete, error, retry, setVisibleRange };
}
