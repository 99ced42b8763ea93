import { useState } from 'preact/hooks';
import { LIMITS } from '../../../src/common/limits.js';
import { Dialog } from '../controls/dialog.js';
import { counted } from '../controls/wording.js';
import { named } from '../session/actions.js';
import { endsNote } from '../session/note-field.js';
import { useSubmit } from '../session/use-submit.js';
import type { Entry } from '../timeline/history.js';
import { type Culling, indicesOf } from './use-culling.js';

interface Props {
  entries: Entry[];
  onNote: Culling['note'];
  onClose: () => void;
}

export function NoteDialog({ entries, onNote, onClose }: Props) {
  const first = entries[0]?.note;
  const isShared = entries.every(({ note }) => note === first);
  const [text, setText] = useState((isShared && first) || '');
  const { submit, isBusy, fault } = useSubmit(onClose);
  const indices = indicesOf(entries);
  const save = (event: Event): void => {
    event.preventDefault();
    submit(() => onNote(indices, text));
  };
  return (
    <Dialog title={`Note on ${named(indices)}`} onClose={onClose}>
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
            This replaces {counted(entries.filter(({ note }) => note).length, 'note')}.
          </p>
        )}
        {fault}
        <div class="buttons">
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
          <button class="button primary" disabled={isBusy}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
