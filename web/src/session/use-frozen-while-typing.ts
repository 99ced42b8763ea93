import { useState } from 'preact/hooks';

const BEING_EDITED = 'input, textarea, dialog *';

interface Listeners {
  onFocusIn: (event: FocusEvent) => void;
  onFocusOut: (event: FocusEvent) => void;
}

/**
 * Freezes a value while a field or dialog inside the listening element has the focus. Otherwise a
 * new iteration would replace the field, and the rest of the typing would trigger shortcuts.
 */
export function useFrozenWhileTyping<Value>(value: Value): [Value, Listeners] {
  const [frozen, setFrozen] = useState<{ value: Value; by: Element }>();
  // An element that is removed while it has the focus sends no event.
  const shown = frozen?.by.isConnected ? frozen.value : value;
  return [
    shown,
    {
      onFocusIn({ target }) {
        if (target instanceof Element && target.matches(BEING_EDITED)) {
          setFrozen({ value: shown, by: target });
        }
      },
      onFocusOut({ target, relatedTarget }) {
        // A field stays the active element while another window has the focus.
        const isUnfinished =
          target instanceof HTMLInputElement && target === document.activeElement && target.value;
        const goesOn = relatedTarget instanceof Element && relatedTarget.matches(BEING_EDITED);
        if (!isUnfinished && !goesOn) setFrozen(undefined);
      },
    },
  ];
}
