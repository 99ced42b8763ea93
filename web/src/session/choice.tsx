import { iterationPath } from '../api/paths.js';
import type { Iteration } from '../api/types.js';
import { useData } from '../api/use-data.js';
import { Thumbnail } from '../controls/thumbnail.js';
import type { IterationRef } from '../routes.js';

interface Props extends IterationRef {
  /** Shown instead of the iteration's prompt. */
  text?: string;
  onClick: () => void;
}

export function Choice({ sessionId, index, text, onClick }: Props) {
  const { data: iteration, error } = useData<Iteration>(iterationPath(sessionId, index));
  if (error && text === undefined) return null;
  return (
    <button type="button" class="choice" onClick={onClick}>
      <Thumbnail sessionId={sessionId} iteration={iteration} />
      <b>#{index}</b>
      <span class="two-lines" dir="auto">
        {text ?? iteration?.prompt}
      </span>
    </button>
  );
}
