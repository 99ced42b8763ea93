import { useState } from 'preact/hooks';
import { LIMITS } from '../../../src/platform/limits.js';
import { formatCount } from '../../../src/platform/text/format-count.js';
import { DialogButtons } from '../controls/dialog-buttons.js';
import { Dialog } from '../controls/dialog.js';
import { describeIndices } from '../session/actions.js';
import { endsNote } from '../session/note-field.js';
import { useSubmit } from '../session/use-submit.js';
import type { HistoryEntry } from '../timeline/history.js';
import { indicesOf, type Culling } from './use-culling.js';

interface Props {
  entries: HistoryEntry[];
  onNote: Culling['note'];
  onClose: () => void;
}

export function NoteDialog({ entries, onNote, onClose }: Props) {
  const first = entries[0]?.note;
  const isShared = entries.every(({ note }) => note === first);
  const [text, setText] = useState((isShared && first) || '');
  const { submit, isBusy, errorMessage } = useSubmit(onClose);
  const indices = indicesOf(entries);
  const save = (event: Event): void => {
    event.preventDefault();
    submit(() => onNote(indices, text));
  };
  return (
    <Dialog title={`Note on ${describeIndices(indices)}`} onClose={onClose}>
      <form onSubmit={save}>
        <textarea
          class="field"
          aria-label="Note"
          dir="auto"
          maxLength={LIMITS.noteCharacters}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (endsNote(event)) save(event);
          }}
        />
        {!isShared && (
          <p class="quiet">
            This replaces {formatCount(entries.filter(({ note }) => note).length, 'note')}.
          </p>
        )}
        {errorMessage}
        <DialogButtons action="Save" disabled={isBusy} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
