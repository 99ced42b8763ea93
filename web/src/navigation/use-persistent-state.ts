import { useLayoutEffect, useState, type Dispatch, type StateUpdater } from 'preact/hooks';

const stored = new Map<string, unknown>();

/** State that outlives its component until the page is reloaded, so that Back finds it as it was. */
export function usePersistentState<Value>(
  name: string,
  initial: Value,
): [Value, Dispatch<StateUpdater<Value>>] {
  const [value, setValue] = useState(() =>
    stored.has(name) ? (stored.get(name) as Value) : initial,
  );
  useLayoutEffect(() => {
    stored.set(name, value);
  }, [name, value]);
  return [value, setValue];
}
