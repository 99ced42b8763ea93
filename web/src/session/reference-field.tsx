import { useRef } from 'preact/hooks';
import { SideTag, type Side } from '../controls/side-tag.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import type { IterationRef } from '../routes.js';
import { withFilter } from '../search/typed-filters.js';
import { ReferenceInput } from './reference-input.js';
import { useSessionName } from './use-session-name.js';

interface Props {
  sessionId: string;
  side: Side;
  iterationRef?: IterationRef;
  other?: IterationRef;
  onPick: (side: Side, iterationRef: IterationRef) => void;
}

/** The field that names one side of the comparison. */
export function ReferenceField({ sessionId, side, iterationRef, other, onPick }: Props) {
  const field = useRef<HTMLInputElement>(null);
  useShortcuts({ [side]: () => field.current?.focus() });
  const own = iterationRef?.sessionId ?? sessionId;
  const name = useSessionName(other && other.sessionId !== own ? own : undefined);
  return (
    <ReferenceInput
      sessionId={own}
      label={`Iteration ${side.toUpperCase()}`}
      value={iterationRef && withFilter(`#${iterationRef.index}`, 'session', name ?? '').trim()}
      inputRef={field}
      onPick={(picked) => onPick(side, picked)}
    >
      <SideTag side={side} />
    </ReferenceInput>
  );
}
