import { useLayoutEffect } from 'preact/hooks';

const TAKES_KEYS = 'input, textarea, select, dialog';

/** Keys that work anywhere on the page, unless a field, a dialog or a control has used them. */
export function useShortcuts(actions: Record<string, (event: KeyboardEvent) => void>): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
        return;
      if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
      event.preventDefault();
      action(event);
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}
