import { useLocation } from 'preact-iso/router';
import { useEffect } from 'preact/hooks';
import { failuresOf, isUnderWay, progressText } from '../../../src/library/reruns/rerun-status.js';
import type { RerunDto } from '../../../src/library/reruns/rerun.dto.js';
import { callApi } from '../api/request.js';
import { usePolled } from '../api/use-polled.js';
import { Button } from '../controls/button.js';
import { Fault } from '../controls/status.js';
import { manyUrl, timelineUrl } from '../routes.js';
import { useSubmit } from '../session/use-submit.js';
import { POLL_MS, RERUNS } from './rerun-report.js';

/** One result is compared with its parent, and a sweep is lined up. */
function resultsUrl({ sessionId, lineup }: RerunDto): string {
  const [a, b = a ?? 0] = lineup;
  if (lineup.length > 2) return manyUrl(sessionId, lineup.join());
  return timelineUrl(sessionId, a === b ? { b } : { a, b });
}

export function RerunProgress({ id, onClose }: { id: string; onClose: () => void }) {
  const { route } = useLocation();
  const { data: rerun, error } = usePolled<RerunDto>(`${RERUNS}/${id}`, POLL_MS, isUnderWay);
  const { submit, errorMessage } = useSubmit(onClose);
  const hasEnded = rerun !== undefined && !isUnderWay(rerun);
  const problems = [
    ...(rerun ? [...failuresOf(rerun), ...rerun.warnings] : []),
    error?.message ?? [],
  ].flat();

  const destination =
    hasEnded && rerun.runs.some(({ indices }) => indices.length > 0) && resultsUrl(rerun);
  const isOver = hasEnded && problems.length === 0;
  useEffect(() => {
    if (destination) route(destination);
  }, [destination, route]);
  useEffect(() => {
    if (isOver) onClose();
  }, [isOver, onClose]);

  const cancel = (): Promise<string> =>
    callApi(`${RERUNS}/${id}`, { method: 'DELETE' }).then(() => 'Cancelled.');
  return (
    <>
      <progress aria-label="Progress" value={rerun?.progress} />
      <p role="status">{rerun && progressText(rerun)}</p>
      {problems.map((problem) => (
        <Fault key={problem} message={problem} />
      ))}
      {errorMessage}
      <div class="buttons">
        {!hasEnded && <Button label="Cancel the rerun" onClick={() => submit(cancel)} />}
        <Button label={hasEnded ? 'Close' : 'Let it run'} onClick={onClose} />
      </div>
    </>
  );
}
