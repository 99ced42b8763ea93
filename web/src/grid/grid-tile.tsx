import { Check, StickyNote } from 'lucide-preact';
import { RatingMark } from '../controls/rating-mark.js';
import { Thumbnail } from '../controls/thumbnail.js';
import { REJECTED } from '../session/rating-input.js';
import type { HistoryEntry } from '../timeline/history.js';

interface Props {
  sessionId: string;
  entry: HistoryEntry;
  position: number;
  column: number;
  total: number;
  isSelected: boolean;
  hasCursor: boolean;
  isCurrent: boolean;
  onClick: (event: MouseEvent) => void;
  onToggle: () => void;
  onOpen: () => void;
}

export const tileId = (index: number): string => `tile-${index}`;

export function GridTile({ sessionId, entry, onClick, onToggle, onOpen, ...state }: Props) {
  const { index, rating, note, labels, change } = entry;
  return (
    <div
      id={tileId(index)}
      class="grid-tile"
      style={{ gridColumn: state.column + 1 }}
      role="option"
      aria-selected={state.isSelected}
      aria-posinset={state.position + 1}
      aria-setsize={state.total}
      data-cursor={state.hasCursor}
      data-rejected={rating === REJECTED}
      title={[change, note].filter(Boolean).join('\n')}
      onClick={onClick}
      onDblClick={onOpen}
    >
      <Thumbnail sessionId={sessionId} iteration={entry} />
      <span class="tile-head">
        <b>#{index}</b>
        {state.isCurrent && <span class="chip current">current</span>}
        {labels.map((label) => (
          <span key={label} class="chip">
            {label}
          </span>
        ))}
        <RatingMark rating={rating} />
      </span>
      <span class="tile-line" dir="auto" data-note={note !== null}>
        {note !== null && <StickyNote role="img" aria-label="Note:" />}
        {note ?? change}
      </span>
      {/* For pointers. The keyboard has Space, and an option may hold no button. */}
      <span
        class="tile-check"
        aria-hidden
        onClick={(event) => {
          if (event.shiftKey) return;
          event.stopPropagation();
          onToggle();
        }}
        onDblClick={(event) => event.stopPropagation()}
      >
        <Check />
      </span>
    </div>
  );
}
