import { GitBranch, Layers } from 'lucide-preact';
import { type Side, SideTag } from '../controls/side-tag.js';
import { Thumbnail } from '../controls/thumbnail.js';
import type { Entry } from './history.js';
import type { Row } from './rows.js';

interface Props {
  sessionId: string;
  entry: Entry;
  row: Row;
  side?: Side;
  isCurrent: boolean;
  onPick: (side: Side, index: number) => void;
}

const QUOTED = /"([^"]+)"/;

export const stepId = (index: number): string => `iteration-${index}`;

export function Step({ sessionId, entry, row, side, isCurrent, onPick }: Props) {
  const { index, labels, change } = entry;
  const { isStrip, batchSize, branchesFrom } = row;
  return (
    <div
      id={stepId(index)}
      class={`step ${side ? `side-${side}` : ''}`}
      role="option"
      aria-selected={side !== undefined}
      aria-current={isCurrent}
      title={[...labels, change].join(' · ')}
      onClick={(event) => onPick(event.shiftKey ? 'a' : 'b', index)}
    >
      <Thumbnail sessionId={sessionId} iteration={entry} />
      {side && <SideTag side={side} />}
      <span class="step-text">
        <span class="step-head">
          <b>#{index}</b>
          {isCurrent && <span class="chip current">current</span>}
          {labels.map((label) => (
            <span key={label} class="chip">
              {label}
            </span>
          ))}
          {branchesFrom !== undefined && (
            <small>
              <GitBranch aria-hidden />
              from #{branchesFrom}
            </small>
          )}
          {!isStrip && batchSize > 1 && (
            <small>
              <Layers aria-hidden />
              batch of {batchSize}
            </small>
          )}
        </span>
        <span class={isStrip ? 'unseen' : 'two-lines quiet'}>
          {change.split(QUOTED).map((part, at) => (at % 2 ? <q key={at}>{part}</q> : part))}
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
