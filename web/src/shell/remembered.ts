/** A value that outlives a reload where the browser allows storage, and the visit where not. */
export function remembered(name: string): {
  get: () => string | null;
  set: (value: string | null) => void;
} {
  let held: string | null = null;
  try {
    held = localStorage.getItem(name);
  } catch {
    // Storage is turned off.
  }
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
  };
}
