import { useLayoutEffect } from 'preact/hooks';

/** Holding down any other key does its work once, or `x` would reject a whole run of pictures. */
const REPEATING = /^(Arrow|Page|[-+=]$)/;

/** Letters are in lower case whatever Caps Lock says, and `Ctrl+` stands for ⌘ too. */
function nameOf({ key, ctrlKey, metaKey }: KeyboardEvent): string {
  return (ctrlKey || metaKey ? 'Ctrl+' : '') + (key.length === 1 ? key.toLowerCase() : key);
}

/** The controls that have a use of their own for a key. */
function ownersOf(name: string): string {
  if (name.startsWith('Ctrl+')) return 'input:not([type=file]), textarea';
  if (name === ' ' || name === 'Enter') return 'input, textarea, select, button, a';
  return 'input, textarea, select';
}

/** Keys that work anywhere on the page, unless a dialog is open or a control has used them. */
export function useShortcuts(actions: Record<string, (event: KeyboardEvent) => void>): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const name = nameOf(event);
      const action = actions[name];
      if (!action || event.defaultPrevented || event.altKey) return;
      if (document.querySelector('dialog[open]')) return;
      if (event.target instanceof Element && event.target.closest(ownersOf(name))) return;
      event.preventDefault();
      if (!event.repeat || REPEATING.test(name)) action(event);
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}

/** For `onMouseDown`. A clicked button would take the focus, and the next Space would press it again. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}
