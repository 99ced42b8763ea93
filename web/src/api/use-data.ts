import { useCallback, useEffect, useState } from 'preact/hooks';
import { callApi } from './request.js';
import { useLoad, type Load } from './use-load.js';

const POLL_MS = 2000;

/** The `data` at a path, read again when `version` changes. */
export function useData<Data>(path: string | undefined, version?: string): Load<Data> {
  const loader = useCallback(
    (signal: AbortSignal) => callApi<Data>(path ?? '', { signal }),
    [path],
  );
  return useLoad(path === undefined ? undefined : loader, version);
}

const changes = new EventTarget();

/** Makes every `usePolledData` refetch at once, because this page has changed something. */
export function announceChange(): void {
  changes.dispatchEvent(new Event('change'));
}

/** Like `useData`, but polls, and keeps the last good answer through an error. */
export function usePolledData<Data>(path: string | undefined): Load<Data> {
  const [round, setRound] = useState(0);
  const [lastGood, setLastGood] = useState<{ path?: string; data: Data }>();
  const load = useData<Data>(path, String(round));
  const { data, error } = load;

  useEffect(() => {
    if (data) setLastGood({ path, data });
    const setVisibleRange = (): void => {
      if (!document.hidden) setRound((now) => now + 1);
    };
    const timer = data || error ? setTimeout(setVisibleRange, POLL_MS) : undefined;
    changes.addEventListener('change', setVisibleRange);
    document.addEventListener('visibilitychange', setVisibleRange);
    return () => {
      clearTimeout(timer);
      changes.removeEventListener('change', setVisibleRange);
      document.removeEventListener('visibilitychange', setVisibleRange);
    };
  }, [path, data, error]);

  return { ...load, data: data ?? (lastGood?.path === path ? lastGood?.data : undefined) };
}
