import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LIMITS } from '../../../src/platform/limits.js';
import type { Iteration } from '../api/types.js';
import { annotate } from './actions.js';
import { useSavedText } from './use-saved-text.js';

export function NoteField({ sessionId, iteration }: { sessionId: string; iteration: Iteration }) {
  const { index, timestamp, note } = iteration;
  // What was sent stays in the field until the iteration has been read again.
  const [sent, setSent] = useState<string>();
  const saving = useRef(0);
  useLayoutEffect(() => {
    if (saving.current === 0) setSent(undefined);
  }, [iteration]);

  const { draft, field } = useSavedText(`note ${sessionId} ${index} ${timestamp}`, async (text) => {
    setSent(text);
    saving.current++;
    try {
      return await annotate(sessionId, [index], { note: text });
    } catch (cause) {
      setSent(undefined);
      throw cause;
    } finally {
      saving.current--;
    }
  });
  return (
    <textarea
      class="note"
      aria-label="Note"
      placeholder="Add a note"
      dir="auto"
      rows={1}
      maxLength={LIMITS.noteCharacters}
      value={draft ?? sent ?? note ?? ''}
      {...field}
    />
  );
}
