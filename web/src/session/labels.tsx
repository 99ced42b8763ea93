import { X } from 'lucide-preact';
import type { Iteration } from '../api/types.js';
import { IconButton } from '../controls/icon-button.js';
import { notify } from '../shell/notices.js';
import { putLabel, removeLabel } from './actions.js';
import { useSavedText } from './use-saved-text.js';

export function Labels({ sessionId, iteration }: { sessionId: string; iteration: Iteration }) {
  const { index, timestamp, labels } = iteration;
  const { draft = '', field } = useSavedText(`label ${sessionId} ${index} ${timestamp}`, (text) =>
    text.trim() ? putLabel(sessionId, index, text) : undefined,
  );
  return (
    <div class="labels">
      {labels.map((label) => (
        <span key={`label ${label}`} class="chip">
          {label}
          <IconButton
            icon={X}
            label={`Remove the label ${label}`}
            onClick={() => notify(removeLabel(sessionId, label))}
          />
        </span>
      ))}
      <input
        key="new"
        aria-label="Add a label"
        placeholder="Add a label"
        autocomplete="off"
        value={draft}
        {...field}
      />
    </div>
  );
}
