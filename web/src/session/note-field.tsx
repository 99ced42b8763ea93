import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LIMITS } from '../../../src/platform/limits.js';
import type { Iteration } from '../api/types.js';
import { notify } from '../shell/notices.js';
import { annotate } from './actions.js';

/** Enter ends a note. With Shift it starts a line, and during composition it picks a character. */
export const endsNote = ({ key, shiftKey, isComposing }: KeyboardEvent): boolean =>
  key === 'Enter' && !shiftKey && !isComposing;

/** The note is saved on Enter, and whenever the field loses the focus or is removed. */
export function NoteField({ sessionId, iteration }: { sessionId: string; iteration: Iteration }) {
  const { index, note } = iteration;
  const [text, setText] = useState(note ?? '');
  const unsaved = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (unsaved.current === undefined) setText(note ?? '');
  }, [note]);

  function save(): void {
    const typed = unsaved.current;
    if (typed === undefined) return;
    unsaved.current = undefined;
    const saving = annotate(sessionId, [index], { note: typed });
    saving.catch(() => (unsaved.current ??= typed));
    notify(saving);
  }
  // A field that is removed, as by Back, has no blur.
  const saveOnRemoval = useRef(save);
  useLayoutEffect(() => saveOnRemoval.current, []);

  return (
    <textarea
      class="note"
      aria-label="Note"
      placeholder="Add a note"
      dir="auto"
      rows={1}
      maxLength={LIMITS.noteCharacters}
      value={text}
      onInput={({ currentTarget }) => setText((unsaved.current = currentTarget.value))}
      onBlur={save}
      onKeyDown={(event) => {
        if (!endsNote(event)) return;
        event.preventDefault();
        save();
      }}
    />
  );
}
