import type { Action } from '../api/types.js';
import { Button } from '../controls/button.js';
import { timeAgo } from '../controls/wording.js';
import { notify } from '../shell/notices.js';
import { takeBack } from './undo.js';

interface Props {
  action: Action;
  /** The label of the button that takes it back. */
  verb: string;
  detail?: string;
}

export function ActionRow({ action: { id, at, summary, undoneBy }, verb, detail }: Props) {
  const isUndone = undoneBy !== null;
  return (
    <article class="action" data-undone={isUndone}>
      <p dir="auto">{summary}</p>
      <small class="quiet">
        <time dateTime={at} title={new Date(at).toLocaleString()}>
          {timeAgo(at)}
        </time>
        {detail && ` · ${detail}`}
      </small>
      {isUndone ? (
        <span class="chip">undone</span>
      ) : (
        <Button label={verb} onClick={() => notify(takeBack(id))} />
      )}
    </article>
  );
}
