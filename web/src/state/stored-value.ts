/** All tabs share `localStorage`. Each has its own `sessionStorage`, which outlasts a reload. */
type Area = 'localStorage' | 'sessionStorage';

/** A value that the browser keeps where it allows storage, and that lasts the visit where not. */
export function storedValue(name: string, area: Area = 'localStorage') {
  const watchers = new Set<() => void>();
  let cached: string | null = null;

  function read(): void {
    const before = cached;
    try {
      cached = window[area].getItem(name);
    } catch {
      // Storage is turned off.
    }
    if (cached !== before) for (const watcher of watchers) watcher();
  }
  read();
  addEventListener('storage', ({ key }) => {
    if (key === name || key === null) read();
  });
  // A page that Back brings out of the browser's cache has missed the events.
  addEventListener('pageshow', read);

  return {
    get: () => cached,
    set(value: string | null): void {
      cached = value;
      try {
        if (value === null) window[area].removeItem(name);
        else window[area].setItem(name, value);
      } catch {
        // Storage is turned off, or full.
      }
    },
    /** Calls back when another tab has changed the value. Returns the function that stops it. */
    watch(onChange: () => void): () => void {
      watchers.add(onChange);
      return () => watchers.delete(onChange);
    },
  };
}

export function storedJson<Value>(name: string, initial: Value, area?: Area) {
  const stored = storedValue(name, area);
  return {
    get: () => (JSON.parse(stored.get() ?? 'null') as Value | null) ?? initial,
    set: (value: Value) => stored.set(JSON.stringify(value)),
  };
}
