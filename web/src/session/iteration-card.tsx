import { Braces, Copy, Download, Trash2, Undo2, X } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useState } from 'preact/hooks';
import type { Iteration, Session } from '../api/types.js';
import { Dialog } from '../controls/dialog.js';
import { IconButton } from '../controls/icon-button.js';
import { type Side, SideTag } from '../controls/side-tag.js';
import { ago, sizeText } from '../controls/wording.js';
import { sessionView } from '../routes.js';
import { report } from '../shell/notices.js';
import { copy, download, erase, putLabel, removeLabel, rollBack } from './actions.js';

interface Props {
  session: Session;
  iteration: Iteration;
  side: Side;
}

function Labels({ sessionId, iteration }: { sessionId: string; iteration: Iteration }) {
  const [typed, setTyped] = useState('');
  async function add(): Promise<string> {
    const sentence = await putLabel(sessionId, iteration.index, typed);
    setTyped((now) => (now === typed ? '' : now));
    return sentence;
  }
  return (
    <form
      class="labels"
      onSubmit={(event) => {
        event.preventDefault();
        if (typed.trim()) report(add());
      }}
    >
      {iteration.labels.map((label) => (
        <span key={label} class="chip">
          {label}
          <IconButton
            icon={X}
            label={`Remove the label ${label}`}
            onClick={() => report(removeLabel(sessionId, label))}
          />
        </span>
      ))}
      <input
        aria-label="Add a label"
        placeholder="Add a label"
        autocomplete="off"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
    </form>
  );
}

function EraseDialog({
  sessionId,
  index,
  onClose,
}: {
  sessionId: string;
  index: number;
  onClose: () => void;
}) {
  const { route } = useLocation();
  async function confirm(): Promise<string> {
    onClose();
    const sentence = await erase(sessionId, index);
    route(sessionView(sessionId), true);
    return sentence;
  }
  return (
    <Dialog title={`Erase #${index}?`} onClose={onClose}>
      <p>
        Its picture, prompt, settings and labels are removed for good. Importing the file again does
        not bring it back.
      </p>
      <div class="buttons">
        <button type="button" class="button" onClick={onClose}>
          Keep it
        </button>
        <button type="button" class="button danger" onClick={() => report(confirm())}>
          Erase for good
        </button>
      </div>
    </Dialog>
  );
}

export function IterationCard({ session: { id, currentIndex }, iteration, side }: Props) {
  const { index, prompt, dimensions, parameters, timestamp, source, imageHash } = iteration;
  const [isErasing, setErasing] = useState(false);
  const settings = (): string => JSON.stringify({ prompt, dimensions, parameters }, null, 2);
  return (
    <section class="block" aria-label={`${side.toUpperCase()}: iteration ${index}`}>
      <h2>
        <SideTag side={side} />#{index}
        {index === currentIndex && <span class="chip current">current</span>}
        <small>
          <time dateTime={timestamp} title={new Date(timestamp).toLocaleString()}>
            {ago(timestamp)}
          </time>
        </small>
      </h2>
      <p class="facts">
        {[sizeText(dimensions), source?.generator, source?.fileName].filter(Boolean).join(' · ')}
      </p>
      <Labels sessionId={id} iteration={iteration} />
      <div class="actions">
        <button
          type="button"
          class="button"
          disabled={index === currentIndex}
          onClick={() => report(rollBack(id, index))}
        >
          <Undo2 aria-hidden />
          Roll back
        </button>
        <IconButton
          icon={Copy}
          label="Copy the prompt"
          onClick={() => report(copy('prompt', prompt))}
        />
        <IconButton
          icon={Braces}
          label="Copy the prompt and settings"
          onClick={() => report(copy('prompt and settings', settings()))}
        />
        <IconButton
          icon={Download}
          label="Download the original"
          disabled={!imageHash}
          onClick={() => report(download(id, iteration))}
        />
        <IconButton icon={Trash2} label="Erase" onClick={() => setErasing(true)} />
      </div>
      {isErasing && <EraseDialog sessionId={id} index={index} onClose={() => setErasing(false)} />}
    </section>
  );
}
