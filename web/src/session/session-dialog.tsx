import { useLocation } from 'preact-iso/router';
import { useState } from 'preact/hooks';
import type { Session } from '../api/types.js';
import { Dialog } from '../controls/dialog.js';
import type { Report } from '../shell/notices.js';
import { deleteSession, renameSession } from './actions.js';
import { useSubmit } from './use-submit.js';

export function SessionDialog({ session, onClose }: { session: Session; onClose: () => void }) {
  const { route } = useLocation();
  const [name, setName] = useState(session.name);
  const { submit, isBusy, errorMessage } = useSubmit(onClose);

  async function deleteAndLeave(): Promise<Report> {
    const report = await deleteSession(session);
    route('/', true);
    return report;
  }

  return (
    <Dialog title="Session" onClose={onClose}>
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
          <button type="button" class="button apart" onClick={() => submit(deleteAndLeave)}>
            Delete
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
