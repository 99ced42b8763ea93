import { useLayoutEffect, useRef } from 'preact/hooks';
import { notify, type Outcome } from '../shell/notices.js';
import { drafts } from '../state/unsaved.js';
import { useDraft } from '../state/use-draft.js';

/** Enter ends a text. With Shift it starts a line, and during composition it picks a character. */
export const endsText = ({ key, shiftKey, isComposing }: KeyboardEvent): boolean =>
  key === 'Enter' && !shiftKey && !isComposing;

/**
 * A field that is saved on Enter, and whenever it is left or removed. What the service refuses comes
 * back into it. Escape gives up what was typed.
 */
export function useSavedText(name: string, save: (text: string) => Promise<Outcome> | undefined) {
  const [draft, setDraft] = useDraft(name);

  function commit(): void {
    const text = drafts.get()[name];
    if (text === undefined) return;
    setDraft(undefined);
    const saving = save(text);
    if (!saving) return;
    saving.catch(() => setDraft(drafts.get()[name] ?? text));
    notify(saving);
  }
  // A field that is removed, as by Back, has no blur.
  const commitOnRemoval = useRef(commit);
  useLayoutEffect(() => commitOnRemoval.current, []);

  return {
    /** Undefined while nothing waits to be saved. */
    draft,
    field: {
      'data-unsaved': draft !== undefined,
      onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
        setDraft(currentTarget.value),
      onBlur() {
        // A visit to another window does not end the typing.
        if (document.hasFocus()) commit();
      },
      onKeyDown(event: KeyboardEvent) {
        if (event.key === 'Escape' && !event.isComposing) setDraft(undefined);
        if (!endsText(event)) return;
        event.preventDefault();
        commit();
      },
    },
  };
}
