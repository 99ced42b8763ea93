import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { LIMITS } from '../../../src/platform/limits.js';
import { sessionPath } from '../api/paths.js';
import { callApi, withQuery } from '../api/request.js';
import type { Page, Session, TimelineItem } from '../api/types.js';
import { asError } from '../api/use-load.js';
import { HistoryCache, type HistoryEntry } from './history.js';

export interface HistoryLoad {
  /** Undefined until the first page has come. */
  entries?: HistoryEntry[];
  /** How many iterations are not erased. Undefined until the last page has loaded. */
  count?: number;
  error?: Error;
  retry: () => void;
  /** Says which indices are on screen, so that they are kept fresh. */
  setVisibleRange: (lowest: number, highest: number) => void;
}

export function useHistory({ id, updatedAt }: Session): HistoryLoad {
  const [state, setState] = useState<Pick<HistoryLoad, 'entries' | 'count' | 'error'>>({});
  const [history] = useState(() => new HistoryCache());
  const reader = useRef({
    version: updatedAt,
    lowest: 0,
    highest: -1,
    isBusy: false,
    isUnmounted: false,
  });

  const catchUp = useCallback(async () => {
    const now = reader.current;
    if (now.isBusy) return;
    now.isBusy = true;
    try {
      while (!now.isUnmounted) {
        const { version, lowest, highest } = now;
        const pageStart = history.nextPage(version, (index) => index >= lowest && index <= highest);
        if (!pageStart) break;
        const query = { order: 'desc', limit: LIMITS.pageItems, cursor: pageStart.cursor };
        const page = await callApi<Page<TimelineItem>>(
          withQuery(`${sessionPath(id)}/iterations`, query),
        );
        history.addPage(pageStart, page, version);
        setState({ entries: history.entries, count: history.count });
      }
    } catch (cause) {
      setState((before) => ({ ...before, error: asError(cause) }));
    } finally {
      now.isBusy = false;
    }
  }, [id, history]);

  useEffect(() => {
    const now = reader.current;
    Object.assign(now, { version: updatedAt, isUnmounted: false });
    void catchUp();
    return () => {
      now.isUnmounted = true;
    };
  }, [updatedAt, catchUp]);

  const setVisibleRange = useCallback(
    (lowest: number, highest: number) => {
      Object.assign(reader.current, { lowest, highest });
      void catchUp();
    },
    [catchUp],
  );
  const retry = (): void => {
    // Cleared here, as the failed page may be out of view and so never be fetched again.
    setState((before) => ({ ...before, error: undefined }));
    void catchUp();
  };
  return { ...state, setVisibleRange, retry };
}
