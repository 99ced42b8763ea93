import { useLocation } from 'preact-iso/router';
import { useState } from 'preact/hooks';
import { formatCount } from '../../../src/platform/text/format-count.js';
import type { Session } from '../api/types.js';
import { Dialog } from '../controls/dialog.js';
import { notify } from '../shell/notices.js';
import { deleteSession, renameSession } from './actions.js';
import { useSubmit } from './use-submit.js';

export function SessionDialog({ session, onClose }: { session: Session; onClose: () => void }) {
  const { route } = useLocation();
  const [name, setName] = useState(session.name);
  const [isDeleting, setDeleting] = useState(false);
  const { submit, isBusy, errorMessage } = useSubmit(onClose);

  async function confirmDeletion(): Promise<string> {
    onClose();
    const sentence = await deleteSession(session.id);
    route('/', true);
    return sentence;
  }

  if (isDeleting) {
    return (
      <Dialog key="delete" title={`Delete ${session.name}?`} onClose={onClose}>
        <p>
          The session and its{' '}
          {formatCount(session.iterationCount - session.erasedCount, 'iteration')} are removed for
          good. The files that they were imported from are not touched.
        </p>
        <div class="buttons">
          <button type="button" class="button" onClick={onClose}>
            Keep it
          </button>
          <button type="button" class="button danger" onClick={() => notify(confirmDeletion())}>
            Delete for good
          </button>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog key="rename" title="Session" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(() => renameSession(session.id, name.trim()));
        }}
      >
        <label class="labelled">
          Name
          <input
            class="field"
            dir="auto"
            required
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <p class="quiet">Its id stays {session.id}.</p>
        {errorMessage}
        <div class="buttons">
          <button type="button" class="button apart" onClick={() => setDeleting(true)}>
            Delete…
          </button>
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
          <button class="button primary" disabled={isBusy || !name.trim()}>
            Rename
          </button>
        </div>
      </form>
    </Dialog>
  );
}
