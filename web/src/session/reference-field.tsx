import { useRef } from 'preact/hooks';
import { type Side, SideTag } from '../controls/side-tag.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import type { Place } from '../routes.js';
import { ReferenceInput } from './reference-input.js';

interface Props {
  sessionId: string;
  side: Side;
  place?: Place;
  other?: Place;
  onPick: (side: Side, place: Place) => void;
}

/** The field that names one side of the comparison. */
export function ReferenceField({ sessionId, side, place, other, onPick }: Props) {
  const field = useRef<HTMLInputElement>(null);
  useShortcuts({ [side]: () => field.current?.focus() });
  const own = place?.sessionId ?? sessionId;
  return (
    <ReferenceInput
      sessionId={own}
      label={`Iteration ${side.toUpperCase()}`}
      value={place && `${own === sessionId ? '' : `session:${own} `}#${place.index}`}
      exclude={other}
      inputRef={field}
      onPick={(picked) => onPick(side, picked)}
    >
      <SideTag side={side} />
    </ReferenceInput>
  );
}
