import { useCallback } from 'preact/hooks';
import { revision } from '../activity/news.js';
import { useStore } from '../state/store.js';
import { callApi } from './request.js';
import { useLoad, type Load, type Loader } from './use-load.js';

/** The `data` at a path, read again when `version` changes. */
export function useData<Data>(path: string | undefined, version?: string | number): Load<Data> {
  const loader = useCallback(
    (signal: AbortSignal) => callApi<Data>(path ?? '', { signal }),
    [path],
  );
  return useLoad(path === undefined ? undefined : loader, version);
}

/** Runs a memoised loader again whenever the library has changed. */
export function useLiveLoad<Data>(loader: Loader<Data>): Load<Data> {
  return useLoad(loader, useStore(revision));
}

/** The `data` at a path, read again whenever the library has changed. */
export function useLiveData<Data>(path: string | undefined): Load<Data> {
  return useData(path, useStore(revision));
}
