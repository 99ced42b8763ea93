import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that code outside any component changes, and that components show. */
export class Store<Value> {
  readonly watchers = new Set<(value: Value) => void>();

  constructor(public value: Value) {}

  set(value: Value): void {
    this.value = value;
    for (const watcher of this.watchers) watcher(value);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [value, setValue] = useState(store.value);
  useLayoutEffect(() => {
    setValue(store.value);
    store.watchers.add(setValue);
    return () => void store.watchers.delete(setValue);
  }, [store]);
  return value;
}
