interface Remembered {
  get: () => string | null;
  set: (value: string | null) => void;
  /** Calls back when another tab has changed the value. Returns the function that stops it. */
  watch: (onChange: () => void) => () => void;
}

/** A value that all tabs share where the browser allows storage, and that lasts the visit where not. */
export function remembered(name: string): Remembered {
  const watchers = new Set<() => void>();
  let held: string | null = null;

  function read(): void {
    const before = held;
    try {
      held = localStorage.getItem(name);
    } catch {
      // Storage is turned off.
    }
    if (held !== before) for (const watcher of watchers) watcher();
  }
  read();
  addEventListener('storage', ({ key }) => {
    if (key === name || key === null) read();
  });
  // A page that Back brings out of the browser's cache has missed the events.
  addEventListener('pageshow', read);

  return {
    get: () => held,
    set(value) {
      held = value;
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
