import type { ComponentChildren, Ref } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { asError } from '../api/use-load.js';
import { sessionOf } from '../picker/use-sessions.js';
import type { IterationRef } from '../routes.js';
import { resolveReference, type ResolveResult } from '../search/resolve-reference.js';
import { getFilter, withFilter } from '../search/typed-filters.js';
import { Choice } from './choice.js';

interface Props {
  /** Where it looks, unless the reference names another with `session:`. */
  sessionId: string;
  label: string;
  /** What stands in the field while nothing is typed. */
  value?: string;
  /** An index that a text reference must not resolve to. */
  exclude?: number;
  inputRef?: Ref<HTMLInputElement>;
  onPick: (iterationRef: IterationRef) => void;
  children?: ComponentChildren;
}

type Answer = Partial<ResolveResult> & { sessionId: string; errorMessage?: string };

function question({ outcome, candidates = [], understood = '' }: Answer): string {
  if (outcome === 'missed') return 'Nothing matches that. Is it one of these?';
  const asked = candidates.length === 1 ? 'Did you mean this one?' : 'Several fit. Which one?';
  return `${understood} ${asked}`;
}

/** Takes whatever the service can resolve, and asks when that is not exactly one iteration. */
export function ReferenceInput(props: Props) {
  const { label, value = '', exclude, inputRef, onPick, children } = props;
  const form = useRef<HTMLFormElement>(null);
  const [typed, setTyped] = useState<string>();
  const [answer, setAnswer] = useState<Answer>();
  const pending = useRef<AbortController>(undefined);

  function reset(text?: string): void {
    pending.current?.abort();
    setTyped(text);
    setAnswer(undefined);
  }
  function choose(iterationRef: IterationRef): void {
    reset();
    form.current?.querySelector<HTMLElement>(':focus')?.blur();
    onPick(iterationRef);
  }
  async function resolve(text: string): Promise<void> {
    pending.current?.abort();
    const { signal } = (pending.current = new AbortController());
    const named = getFilter(text, 'session');
    const reference = named === undefined ? text : withFilter(text, 'session', '') || 'current';
    try {
      const sessionId = named ? (await sessionOf(named, props.sessionId)).id : props.sessionId;
      const found = await resolveReference(sessionId, { reference, exclude }, signal);
      const [best] = found.candidates;
      if (best && found.outcome === 'found') choose({ sessionId, index: best.index });
      else setAnswer({ sessionId, ...found });
    } catch (cause) {
      if (!signal.aborted)
        setAnswer({ sessionId: props.sessionId, errorMessage: asError(cause).message });
    }
  }

  return (
    <form
      ref={form}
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
        {children}
        <input
          ref={inputRef}
          aria-label={label}
          placeholder="3, latest, @label or words"
          autocomplete="off"
          spellcheck={false}
          value={typed ?? value}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => reset(event.currentTarget.value)}
        />
      </label>
      {answer && (
        // Safari gives a clicked button no focus, so the field must keep it or this would close.
        <div class="answer" onMouseDown={(event) => event.preventDefault()}>
          <p class={answer.outcome === 'ambiguous' ? 'quiet' : 'fault'} role="alert">
            {answer.errorMessage ?? question(answer)}
          </p>
          {answer.candidates?.map(({ index, text }) => {
            const iterationRef = { sessionId: answer.sessionId, index };
            return (
              <Choice
                key={index}
                {...iterationRef}
                text={text}
                onClick={() => choose(iterationRef)}
              />
            );
          })}
        </div>
      )}
    </form>
  );
}
