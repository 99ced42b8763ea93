import { useEffect, useState } from 'preact/hooks';

export type Loader<Data> = (signal: AbortSignal) => Promise<Data>;

export interface Load<Data> {
  /** The current loader's result. It is kept while a new `version` loads. */
  data?: Data;
  /** The last result of any loader, for a view that should not flash while the next one loads. */
  latest?: Data;
  error?: Error;
  isLoading: boolean;
  retry: () => void;
}

export const asError = (cause: unknown): Error =>
  cause instanceof Error ? cause : new Error(String(cause));

/**
 * Runs a memoised loader, again whenever it or `version` changes. With no loader it does nothing.
 */
export function useLoad<Data>(loader: Loader<Data> | undefined, version?: string): Load<Data> {
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{ to?: Loader<Data>; data?: Data; error?: Error }>({});

  useEffect(() => {
    const controller = new AbortController();
    const settle = (outcome: typeof answer): void => {
      if (!controller.signal.aborted) setAnswer({ to: loader, ...outcome });
    };
    loader?.(controller.signal).then(
      (data) => settle({ data }),
      (cause: unknown) => settle({ error: asError(cause) }),
    );
    return () => controller.abort();
  }, [loader, version, attempt]);

  const isLoading = loader !== undefined && answer.to !== loader;
  return {
    data: answer.to === loader ? answer.data : undefined,
    latest: loader && answer.data,
    error: answer.to === loader ? answer.error : undefined,
    isLoading,
    retry: () => {
      setAnswer({});
      setAttempt(attempt + 1);
    },
  };
}
