import { X } from 'lucide-preact';
import type { Iteration } from '../api/types.js';
import { IconButton } from '../controls/icon-button.js';
import { notify } from '../shell/notices.js';
import { putLabel, removeLabel } from './actions.js';

export function Labels({ sessionId, iteration }: { sessionId: string; iteration: Iteration }) {
  /** The field is emptied at once, so that the next label can be typed while this one is sent. */
  async function add(field: HTMLInputElement): Promise<string> {
    const typed = field.value;
    field.value = '';
    try {
      return await putLabel(sessionId, iteration.index, typed);
    } catch (cause) {
      field.value ||= typed;
      throw cause;
    }
  }
  return (
    <form
      class="labels"
      onSubmit={(event) => {
        event.preventDefault();
        const field = event.currentTarget.querySelector('input');
        if (field?.value.trim()) notify(add(field));
      }}
    >
      {iteration.labels.map((label) => (
        <span key={`label ${label}`} class="chip">
          {label}
          <IconButton
            icon={X}
            label={`Remove the label ${label}`}
            onClick={() => notify(removeLabel(sessionId, label))}
          />
        </span>
      ))}
      <input key="new" aria-label="Add a label" placeholder="Add a label" autocomplete="off" />
    </form>
  );
}
