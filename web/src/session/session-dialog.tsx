import { useLocation } from 'preact-iso/router';
import { useState } from 'preact/hooks';
import type { Session } from '../api/types.js';
import { Button } from '../controls/button.js';
import { Dialog } from '../controls/dialog.js';
import { Form } from '../controls/form.js';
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
      <Form onSubmit={() => submit(() => renameSession(session.id, name.trim()))}>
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
          <Button kind="apart" label="Delete" onClick={() => submit(deleteAndLeave)} />
          <Button label="Cancel" onClick={onClose} />
          <button class="button primary" disabled={isBusy || !name.trim()}>
            Rename
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
