import { LIMITS } from '../../../src/platform/limits.js';
import { formatCount } from '../../../src/platform/text/format-count.js';
import { DialogForm } from '../controls/dialog-form.js';
import { Dialog } from '../controls/dialog.js';
import { describeIndices } from '../session/actions.js';
import { endsText } from '../session/use-saved-text.js';
import { useDraft } from '../state/use-draft.js';
import type { HistoryEntry } from '../timeline/history.js';
import { indicesOf, type Culling } from './use-culling.js';

interface Props {
  sessionId: string;
  entries: HistoryEntry[];
  onNote: Culling['annotate'];
  onClose: () => void;
}

export function NoteDialog({ sessionId, entries, onNote, onClose }: Props) {
  const first = entries[0]?.note;
  const isShared = entries.every(({ note }) => note === first);
  const indices = indicesOf(entries);
  const [draft, setDraft] = useDraft(
    `note ${sessionId} ${indices.join()} ${entries[0]?.timestamp}`,
  );
  const text = draft ?? ((isShared && first) || '');
  function finish(): void {
    setDraft(undefined);
    onClose();
  }
  const save = () => onNote(indices, { note: text.trim() ? text : null });
  return (
    <Dialog title={`Note on ${describeIndices(indices)}`} onClose={onClose}>
      <DialogForm action="Save" onSubmit={save} onClose={finish}>
        <textarea
          class="field"
          aria-label="Note"
          dir="auto"
          maxLength={LIMITS.noteCharacters}
          value={text}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (!endsText(event)) return;
            event.preventDefault();
            event.currentTarget.form?.requestSubmit();
          }}
        />
        {!isShared && (
          <p class="quiet">
            This replaces {formatCount(entries.filter(({ note }) => note).length, 'note')}.
          </p>
        )}
      </DialogForm>
    </Dialog>
  );
}
