import { useState } from 'preact/hooks';
import { DialogForm } from '../controls/dialog-form.js';
import { Dialog } from '../controls/dialog.js';
import { Failure } from '../controls/status.js';
import { destinationOf, SessionPicker, type SessionText } from '../picker/session-picker.js';
import { loadSessions, useSessions } from '../picker/use-sessions.js';
import { describeIndices } from '../session/actions.js';
import type { Report } from '../shell/notices.js';
import type { Culling } from './use-culling.js';

interface Props {
  sessionId: string;
  indices: number[];
  onMove: Culling['move'];
  onClose: () => void;
}

export function MoveDialog({ sessionId, indices, onMove, onClose }: Props) {
  const [text, setText] = useState<SessionText>({ name: '' });
  const { data: sessions, error, retry } = useSessions();

  async function move(): Promise<Report> {
    // A quick typist presses Enter before the list has come.
    const to = destinationOf(sessions ?? (await loadSessions()), text);
    if (!to || to.id === sessionId) throw new Error('They are in that session already.');
    return onMove(indices, to);
  }
  return (
    <Dialog title={`Move ${describeIndices(indices)}`} onClose={onClose}>
      <DialogForm action="Move" disabled={!text.name.trim()} onSubmit={move} onClose={onClose}>
        <SessionPicker
          label="To the session"
          sessions={sessions ?? []}
          value={text}
          onChange={setText}
        />
        {error && <Failure message={error.message} retry={retry} />}
      </DialogForm>
    </Dialog>
  );
}
