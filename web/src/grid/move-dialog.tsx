import { useId, useState } from 'preact/hooks';
import { LIMITS } from '../../../src/platform/limits.js';
import { SESSION_ID } from '../../../src/sessions/session-id.js';
import { SESSIONS, withQuery } from '../api/request.js';
import type { Page, Session } from '../api/types.js';
import { useData } from '../api/use-data.js';
import { DialogButtons } from '../controls/dialog-buttons.js';
import { Dialog } from '../controls/dialog.js';
import { describeIndices } from '../session/actions.js';
import { useSubmit } from '../session/use-submit.js';
import type { Culling } from './use-culling.js';

interface Props {
  sessionId: string;
  indices: number[];
  onMove: Culling['move'];
  onClose: () => void;
}

export function MoveDialog({ sessionId, indices, onMove, onClose }: Props) {
  const listId = useId();
  const [typed, setTyped] = useState('');
  const { submit, isBusy, errorMessage } = useSubmit(onClose);
  const listed = useData<Page<Session>>(withQuery(SESSIONS, { limit: LIMITS.pageItems })).data;
  const others = listed?.items.filter(({ id }) => id !== sessionId) ?? [];
  const text = typed.trim();
  const known = others.find(({ id }) => id === text) ?? others.find(({ name }) => name === text);
  const to = known?.id ?? text.replace(/\s+/g, '-');
  const isValid = SESSION_ID.pattern.test(to) && to !== sessionId;

  function outcome(): string {
    if (known) return `They join the end of ${known.name}, with their ratings, notes and labels.`;
    if (isValid) return `They go to ${to}, which is made if it is new.`;
    if (to === sessionId) return 'They are in that session already.';
    return to ? `An id is ${SESSION_ID.words}.` : 'Choose a session, or name a new one.';
  }
  return (
    <Dialog title={`Move ${describeIndices(indices)}`} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(() => onMove(indices, to));
        }}
      >
        <label class="labelled">
          To the session
          <input
            class="field"
            list={listId}
            autocomplete="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <datalist id={listId}>
          {others.map(({ id, name }) => (
            <option key={id} value={id} label={name} />
          ))}
        </datalist>
        <p class="quiet" role="status">
          {outcome()}
        </p>
        {errorMessage}
        <DialogButtons action="Move" disabled={isBusy || !isValid} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
