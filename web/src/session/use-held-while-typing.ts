import { useState } from 'preact/hooks';

const BEING_EDITED = 'input, textarea, dialog *';

interface Listeners {
  onFocusIn: (event: FocusEvent) => void;
  onFocusOut: (event: FocusEvent) => void;
}

/**
 * A value that stands still while a field or a dialog inside the listening element is in use.
 * Otherwise new work would replace the field, and the rest of the word would be taken as shortcuts.
 */
export function useHeldWhileTyping<Value>(value: Value): [Value, Listeners] {
  const [held, setHeld] = useState<{ value: Value; by: Element }>();
  // An element that is removed while it has the focus sends no event.
  const shown = held?.by.isConnected ? held.value : value;
  return [
    shown,
    {
      onFocusIn({ target }) {
        if (target instanceof Element && target.matches(BEING_EDITED)) {
          setHeld({ value: shown, by: target });
        }
      },
      onFocusOut({ target, relatedTarget }) {
        // A field stays the active element while another window has the focus.
        const isUnfinished =
          target instanceof HTMLInputElement && target === document.activeElement && target.value;
        const goesOn = relatedTarget instanceof Element && relatedTarget.matches(BEING_EDITED);
        if (!isUnfinished && !goesOn) setHeld(undefined);
      },
    },
  ];
}
