import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from 'preact/hooks';

const kept = new Map<string, unknown>();

/** State that outlives its component until the page is reloaded, so that Back finds it as it was. */
export function useKept<Value>(
  name: string,
  initial: Value,
): [Value, Dispatch<StateUpdater<Value>>] {
  const [value, setValue] = useState(() => (kept.has(name) ? (kept.get(name) as Value) : initial));
  useLayoutEffect(() => {
    kept.set(name, value);
  }, [name, value]);
  return [value, setValue];
}
