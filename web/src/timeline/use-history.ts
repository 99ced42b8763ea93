import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { LIMITS } from '../../../src/common/limits.js';
import { sessionPath } from '../api/paths.js';
import { call, pathOf } from '../api/request.js';
import type { Page, Session, TimelineItem } from '../api/types.js';
import { asError } from '../api/use-load.js';
import { type Entry, History } from './history.js';

export interface HistoryLoad {
  /** Undefined until the first page has come. */
  entries?: Entry[];
  /** Unlike the session's own, it leaves erased iterations out. Undefined until the last page. */
  count?: number;
  error?: Error;
  retry: () => void;
  /** Says which indices are on screen, so that they are kept fresh. */
  look: (lowest: number, highest: number) => void;
}

export function useHistory({ id, updatedAt }: Session): HistoryLoad {
  const [state, setState] = useState<Pick<HistoryLoad, 'entries' | 'count' | 'error'>>({});
  const [history] = useState(() => new History());
  const reader = useRef({
    version: updatedAt,
    lowest: 0,
    highest: -1,
    isBusy: false,
    isGone: false,
  });

  const catchUp = useCallback(async () => {
    const now = reader.current;
    if (now.isBusy) return;
    now.isBusy = true;
    try {
      while (!now.isGone) {
        const { version, lowest, highest } = now;
        const bookmark = history.nextPage(version, (index) => index >= lowest && index <= highest);
        if (!bookmark) break;
        const query = { order: 'desc', limit: LIMITS.pageItems, cursor: bookmark.cursor };
        const page = await call<Page<TimelineItem>>(pathOf(`${sessionPath(id)}/iterations`, query));
        history.take(bookmark, page, version);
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
    Object.assign(now, { version: updatedAt, isGone: false });
    void catchUp();
    return () => {
      now.isGone = true;
    };
  }, [updatedAt, catchUp]);

  const look = useCallback(
    (lowest: number, highest: number) => {
      Object.assign(reader.current, { lowest, highest });
      void catchUp();
    },
    [catchUp],
  );
  const retry = (): void => {
    // The page that failed may have left the screen, and then nothing is read that would clear it.
    setState((before) => ({ ...before, error: undefined }));
    void catchUp();
  };
  return { ...state, look, retry };
}
