import { useContext, useState } from 'preact/hooks';
import type { Iteration } from '../api/types.js';
import { Button } from '../controls/button.js';
import { Dialog } from '../controls/dialog.js';
import { batchOf } from '../timeline/rows.js';
import { SessionHistory } from '../timeline/use-history.js';
import { annotate } from './actions.js';
import { Choice } from './choice.js';
import { ReferenceInput } from './reference-input.js';
import { useSubmit } from './use-submit.js';

interface Props {
  sessionId: string;
  iteration: Iteration;
  /** The iteration that it is being compared with, which is offered first. */
  compared?: number;
  onClose: () => void;
}

const RECENT = 5;

export function ParentDialog({ sessionId, iteration, compared, onClose }: Props) {
  const { index, parentIndex } = iteration;
  const { submit, errorMessage } = useSubmit(onClose);
  const history = useContext(SessionHistory);
  const [batch] = useState(() =>
    history.sessionId === sessionId ? batchOf(history.entries ?? [], index) : [],
  );
  const [isWholeBatch, setWholeBatch] = useState(true);
  const chosen = isWholeBatch && batch.length > 1 ? batch : [index];
  function setParent(to: number | null) {
    const children = chosen.filter((each) => to === null || each > to);
    return annotate(sessionId, children, { parentIndex: to });
  }
  const recent = Array.from({ length: RECENT }, (_, at) => (chosen[0] ?? index) - 1 - at);
  const offered = [...new Set([compared ?? -1, parentIndex ?? -1, ...recent])].filter(
    (each) => each >= 0 && each < index,
  );
  return (
    <Dialog title={`What was #${index} made from?`} onClose={onClose}>
      <ReferenceInput
        sessionId={sessionId}
        label="Its parent"
        exclude={index}
        onPick={(iterationRef) =>
          submit(async () => {
            if (iterationRef.sessionId === sessionId && iterationRef.index < index)
              return setParent(iterationRef.index);
            throw new Error(`A parent is an iteration of this session from before #${index}.`);
          })
        }
      />
      <div class="choices">
        {offered.map((each) => (
          <Choice
            key={each}
            sessionId={sessionId}
            index={each}
            onClick={() => submit(() => setParent(each))}
          />
        ))}
      </div>
      {batch.length > 1 && (
        <label class="check">
          <input
            type="checkbox"
            checked={isWholeBatch}
            onChange={() => setWholeBatch(!isWholeBatch)}
          />
          For all {batch.length} pictures of its batch
        </label>
      )}
      {errorMessage}
      <div class="buttons">
        <Button label="Nothing: a fresh start" onClick={() => submit(() => setParent(null))} />
        <Button label="Cancel" onClick={onClose} />
      </div>
    </Dialog>
  );
}
