import { useRef, useState } from 'preact/hooks';
import { iterationPath, sessionPath } from '../api/paths.js';
import { call, pathOf } from '../api/request.js';
import type { Iteration, Resolution } from '../api/types.js';
import { useData } from '../api/use-data.js';
import { asError } from '../api/use-load.js';
import { type Side, SideTag } from '../controls/side-tag.js';
import { Thumbnail } from '../controls/thumbnail.js';
import { useShortcuts } from '../controls/use-shortcuts.js';

type Candidate = Pick<Iteration, 'index' | 'prompt'>;

interface Props {
  sessionId: string;
  side: Side;
  index?: number;
  other?: number;
  onPick: (side: Side, index: number) => void;
}

function Choice({
  sessionId,
  index,
  prompt,
  onClick,
}: Candidate & { sessionId: string; onClick: () => void }) {
  const iteration = useData<Iteration>(iterationPath(sessionId, index)).data;
  return (
    <button type="button" class="choice" onClick={onClick}>
      <Thumbnail sessionId={sessionId} iteration={iteration} />
      <b>#{index}</b>
      <span class="two-lines" dir="auto">
        {prompt}
      </span>
    </button>
  );
}

/** Takes whatever the service can resolve, and asks when that is more than one iteration. */
export function ReferenceField({ sessionId, side, index, other, onPick }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  const [answer, setAnswer] = useState<{ fault?: string; candidates?: Candidate[] }>();
  const lookup = useRef<AbortController>(undefined);
  useShortcuts({ [side]: () => field.current?.focus() });

  function reset(text?: string): void {
    lookup.current?.abort();
    setTyped(text);
    setAnswer(undefined);
  }
  function choose(chosen: number): void {
    reset();
    field.current?.blur();
    onPick(side, chosen);
  }
  async function resolve(reference: string): Promise<void> {
    lookup.current?.abort();
    const { signal } = (lookup.current = new AbortController());
    try {
      const path = pathOf(`${sessionPath(sessionId)}/resolve`, { reference, exclude: other });
      const { ambiguous, iteration, alternatives } = await call<Resolution>(path, { signal });
      if (ambiguous) setAnswer({ candidates: [iteration, ...alternatives] });
      else choose(iteration.index);
    } catch (cause) {
      if (!signal.aborted) setAnswer({ fault: asError(cause).message });
    }
  }

  return (
    <form
      class="reference"
      onSubmit={(event) => {
        event.preventDefault();
        if (typed?.trim()) void resolve(typed);
      }}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget as Node | null)) reset();
      }}
      onKeyDown={(event) => {
        const stops = Array.from(
          event.currentTarget.querySelectorAll<HTMLElement>('input, button'),
        );
        const at = stops.findIndex((stop) => stop === event.target);
        if (event.key === 'Escape') stops[at]?.blur();
        if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
        event.preventDefault();
        stops[at + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
      }}
    >
      <label class="field">
        <SideTag side={side} />
        <input
          ref={field}
          aria-label={`Iteration ${side.toUpperCase()}`}
          placeholder="3, latest, @label or words"
          autocomplete="off"
          spellcheck={false}
          value={typed ?? (index === undefined ? '' : `#${index}`)}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => reset(event.currentTarget.value)}
        />
      </label>
      {answer && (
        // Safari gives a clicked button no focus, so the field must keep it or this would close.
        <div class="answer" onMouseDown={(event) => event.preventDefault()}>
          <p class={answer.fault ? 'fault' : 'quiet'} role="alert">
            {answer.fault ??
              (answer.candidates?.length === 1
                ? 'Did you mean this one?'
                : 'Several fit. Which one?')}
          </p>
          {answer.candidates?.map((candidate) => (
            <Choice
              key={candidate.index}
              sessionId={sessionId}
              {...candidate}
              onClick={() => choose(candidate.index)}
            />
          ))}
        </div>
      )}
    </form>
  );
}
