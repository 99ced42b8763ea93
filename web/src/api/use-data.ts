import { useCallback, useEffect, useState } from 'preact/hooks';
import { call } from './request.js';
import { type Load, useLoad } from './use-load.js';

const POLL_MS = 2000;

/** The `data` at a path, read again when `version` changes. */
export function useData<Data>(path: string | undefined, version?: string): Load<Data> {
  const loader = useCallback((signal: AbortSignal) => call<Data>(path ?? '', { signal }), [path]);
  return useLoad(path === undefined ? undefined : loader, version);
}

const changes = new EventTarget();

/** Tells every watcher to look now, because this page has changed something. */
export function announceChange(): void {
  changes.dispatchEvent(new Event('change'));
}

/** Like `useData`, but asks again shortly after each answer, and keeps the last good one. */
export function useWatched<Data>(path: string | undefined): Load<Data> {
  const [round, setRound] = useState(0);
  const [kept, setKept] = useState<{ path?: string; data: Data }>();
  const load = useData<Data>(path, String(round));
  const { data, error } = load;

  useEffect(() => {
    if (data) setKept({ path, data });
    const look = (): void => {
      if (!document.hidden) setRound((now) => now + 1);
    };
    const timer = data || error ? setTimeout(look, POLL_MS) : undefined;
    changes.addEventListener('change', look);
    document.addEventListener('visibilitychange', look);
    return () => {
      clearTimeout(timer);
      changes.removeEventListener('change', look);
      document.removeEventListener('visibilitychange', look);
    };
  }, [path, data, error]);

  return { ...load, data: data ?? (kept?.path === path ? kept?.data : undefined) };
}
