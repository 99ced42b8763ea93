import { useEffect, useRef, useState } from 'preact/hooks';
import { hasStatus, isAway } from './api-error.js';

export type Loader<Data> = (signal: AbortSignal) => Promise<Data>;

export interface Load<Data> {
  /** The current loader's result. It is kept while a new `version` loads, or the service fails. */
  data?: Data;
  /** The last result of any loader, for a view that should not flash while the next one loads. */
  latest?: Data;
  error?: Error;
  isLoading: boolean;
  retry: () => void;
}

const RETRY_MS = { first: 2000, longest: 30_000 };

export const asError = (cause: unknown): Error =>
  cause instanceof Error ? cause : new Error(String(cause));

const mayPass = (error: unknown): boolean => isAway(error) || hasStatus(error, 500);

/**
 * Runs a memoised loader, again whenever it or `version` changes, and again after a failure that
 * may pass. With no loader it does nothing.
 */
export function useLoad<Data>(
  loader: Loader<Data> | undefined,
  version?: string | number,
): Load<Data> {
  const [answer, setAnswer] = useState<{ to?: Loader<Data>; data?: Data; error?: Error }>({});
  const reload = useRef<() => Promise<void>>(undefined);

  useEffect(() => {
    if (!loader) return undefined;
    const controller = new AbortController();
    const state = { isBusy: false, isOutdated: false };
    let timer: ReturnType<typeof setTimeout> | undefined;

    // A load is never cut short for a newer version: under a stream of changes, none would end.
    const load = async (retryMs = RETRY_MS.first): Promise<void> => {
      clearTimeout(timer);
      state.isOutdated = state.isBusy;
      if (state.isBusy) return;
      state.isBusy = true;
      const outcome: typeof answer = await loader(controller.signal).then(
        (data) => ({ data }),
        (cause: unknown) => ({ error: asError(cause) }),
      );
      state.isBusy = false;
      if (controller.signal.aborted) return;
      const isPassing = mayPass(outcome.error);
      setAnswer((before) => ({
        ...(isPassing && before.to === loader && before),
        ...outcome,
        to: loader,
      }));
      if (state.isOutdated) return load();
      if (isPassing) {
        timer = setTimeout(() => void load(Math.min(2 * retryMs, RETRY_MS.longest)), retryMs);
      }
    };
    reload.current = load;
    return () => {
      reload.current = undefined;
      clearTimeout(timer);
      controller.abort();
    };
  }, [loader]);
  useEffect(() => void reload.current?.(), [loader, version]);

  const isCurrent = answer.to === loader;
  return {
    data: isCurrent ? answer.data : undefined,
    latest: loader && answer.data,
    error: isCurrent ? answer.error : undefined,
    isLoading: loader !== undefined && !isCurrent,
    retry: () => {
      setAnswer({});
      void reload.current?.();
    },
  };
}
