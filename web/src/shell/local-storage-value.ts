interface StoredValue {
  get: () => string | null;
  set: (value: string | null) => void;
  /** Calls back when another tab has changed the value. Returns the function that stops it. */
  watch: (onChange: () => void) => () => void;
}

/** A value that all tabs share where the browser allows storage, and that lasts the visit where not. */
export function localStorageValue(name: string): StoredValue {
  const watchers = new Set<() => void>();
  let cached: string | null = null;

  function read(): void {
    const before = cached;
    try {
      cached = localStorage.getItem(name);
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
    set(value) {
      cached = value;
      try {
        if (value === null) localStorage.removeItem(name);
        else localStorage.setItem(name, value);
      } catch {
        // Storage is turned off, or full.
      }
    },
    watch(onChange) {
      watchers.add(onChange);
      return () => watchers.delete(onChange);
    },
  };
}
