import {
  Brush,
  GitBranch,
  Images,
  Layers,
  MessageSquareText,
  Scaling,
  WandSparkles,
  type LucideIcon,
} from 'lucide-preact';
import { RatingMark } from '../controls/rating-mark.js';
import { SideTag, type Side } from '../controls/side-tag.js';
import { Thumbnail } from '../controls/thumbnail.js';
import { OPERATION_NAMES } from '../controls/wording.js';
import type { HistoryEntry } from './history.js';
import type { Row } from './rows.js';

interface Props {
  sessionId: string;
  entry: HistoryEntry;
  row: Row;
  side?: Side;
  isCurrent: boolean;
  onPick: (side: Side, index: number) => void;
}

const QUOTED = /"([^"]+)"/;
const OPERATION_ICONS: Record<HistoryEntry['operation'], LucideIcon | undefined> = {
  generate: undefined,
  edit: WandSparkles,
  img2img: Images,
  inpaint: Brush,
  upscale: Scaling,
};

export const stepId = (index: number): string => `iteration-${index}`;

function lineageText(entry: HistoryEntry): string {
  const { parentIndex, ancestorIndex, parentBy } = entry;
  if (ancestorIndex === null) return '';
  const erased = parentIndex === ancestorIndex ? '' : `, by way of the erased #${parentIndex}`;
  const basis = parentBy === 'recipe' ? 'their recipes' : 'the order of the files';
  return `From #${ancestorIndex}${erased}${entry.isGuess ? `: a guess, by ${basis}` : ''}`;
}

/** A dashed line marks every guess. This text is shown only at a branch and on the selected row. */
function Origin({ entry, row, side }: Pick<Props, 'entry' | 'row' | 'side'>) {
  const isGuessed = entry.isGuess && entry.ancestorIndex !== null;
  if (row.isStrip || (row.branchesFrom === undefined && !(isGuessed && side === 'b'))) return null;
  return (
    <span class="origin">
      <GitBranch aria-hidden />
      from #{entry.ancestorIndex}
      {isGuessed && '?'}
    </span>
  );
}

function Change({ entry: { operation, prompt, change } }: Pick<Props, 'entry'>) {
  if (operation === 'edit' && prompt) return <q dir="auto">{prompt}</q>;
  return <>{change.split(QUOTED).map((part, at) => (at % 2 ? <q key={at}>{part}</q> : part))}</>;
}

export function Step({ sessionId, entry, row, side, isCurrent, onPick }: Props) {
  const { index, labels, change, operation, rating, note } = entry;
  const { isStrip, batchSize } = row;
  const OperationIcon = OPERATION_ICONS[operation];
  return (
    <div
      id={stepId(index)}
      class={`step ${side ? `side-${side}` : ''}`}
      role="option"
      aria-selected={side !== undefined}
      aria-current={isCurrent}
      data-rejected={rating < 0}
      title={[labels.join(', '), change, lineageText(entry), note].filter(Boolean).join('\n')}
      onClick={(event) => onPick(event.shiftKey ? 'a' : 'b', index)}
    >
      <Thumbnail sessionId={sessionId} iteration={entry} />
      {side && <SideTag side={side} />}
      {OperationIcon && !isStrip && (
        <span class="operation" title={OPERATION_NAMES[operation]}>
          <OperationIcon role="img" aria-label={OPERATION_NAMES[operation]} />
        </span>
      )}
      <span class="step-text">
        <span class="step-head">
          <b>#{index}</b>
          <RatingMark rating={rating} />
          {note && <MessageSquareText class="quiet" role="img" aria-label="Has a note" />}
          {isCurrent && <span class="chip current">current</span>}
          {labels.map((label) => (
            <span key={label} class="chip">
              <span>{label}</span>
            </span>
          ))}
          {!isStrip && batchSize > 1 && (
            <small>
              <Layers aria-hidden />
              <span>batch of {batchSize}</span>
            </small>
          )}
        </span>
        <span class={isStrip ? 'unseen' : 'two-lines quiet'}>
          <Origin entry={entry} row={row} side={side} />
          <Change entry={entry} />
        </span>
      </span>
      {side !== 'a' && (
        // For pointers. The keyboard has Shift with the arrows, and an option may hold no button.
        <span
          class="pick-a"
          title="Compare from here"
          aria-hidden
          onClick={(event) => {
            event.stopPropagation();
            onPick('a', index);
          }}
        >
          A
        </span>
      )}
    </div>
  );
}
