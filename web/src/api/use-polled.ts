import { useEffect, useState } from 'preact/hooks';
import { hasStatus } from './api-error.js';
import { useData } from './use-data.js';
import type { Load } from './use-load.js';

/** For a state that the activity does not tell of. It is read again for as long as it `mayChange`. */
export function usePolled<Data>(
  path: string,
  everyMs: number,
  mayChange: (data: Data) => boolean,
): Load<Data> & { refresh: () => void } {
  const [round, setRound] = useState(0);
  const load = useData<Data>(path, String(round));
  const { data, error } = load;
  const goesOn = data ? mayChange(data) : error !== undefined && !hasStatus(error, 403);
  useEffect(() => {
    const timer = goesOn ? setTimeout(() => setRound((now) => now + 1), everyMs) : undefined;
    return () => clearTimeout(timer);
  }, [goesOn, everyMs, data, error]);
  return { ...load, refresh: () => setRound((now) => now + 1) };
}
