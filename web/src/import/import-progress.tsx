import { useLayoutEffect } from 'preact/hooks';
import { isSidecarName } from '../../../src/library/files/file-names.js';
import { groupBy } from '../../../src/platform/collections/group-by.js';
import { formatCount } from '../../../src/platform/text/format-count.js';
import { undoable } from '../activity/undo.js';
import { Button } from '../controls/button.js';
import { Dialog } from '../controls/dialog.js';
import { Fault } from '../controls/status.js';
import { timelineUrl } from '../routes.js';
import { notify } from '../shell/notices.js';
import type { ImportedFile } from './send-upload.js';
import { SkippedFiles } from './skipped-files.js';
import { useImport, type Job } from './use-import.js';

interface Props {
  job: Job;
  /** How many files have been dropped since this import began. */
  waiting: number;
  onJob: (job: Job) => void;
  onClose: () => void;
}

/** In order of display: failures first. */
const RESULTS = ['failed', 'skipped', 'filled in', 'duplicate', 'imported'] as const;

/** The service calls a lone sidecar a duplicate, and warns when it has read it into an iteration. */
const resultOf = ({ name, status, warnings }: ImportedFile): (typeof RESULTS)[number] =>
  status === 'duplicate' && isSidecarName(name) && warnings.length > 0 ? 'filled in' : status;

/** While an import runs, Escape stops it instead of closing its report, and leaving the page asks. */
function useGuard(isRunning: boolean, stop: () => void): void {
  useLayoutEffect(() => {
    if (!isRunning) return undefined;
    const listening = new AbortController();
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      stop();
    };
    addEventListener('keydown', onKeyDown, listening);
    addEventListener('beforeunload', (event) => event.preventDefault(), listening);
    return () => listening.abort();
  });
}

export function ImportProgress({ job, waiting, onJob, onClose }: Props) {
  const { parts, skipped } = job;
  const { results, erased, actionId, isRunning, error, stop, goOn } = useImport(job);
  useGuard(isRunning, stop);
  const sessionCount = new Set(parts.map(({ to }) => to.id)).size;
  const only = sessionCount === 1 ? parts[0]?.to : undefined;
  const where = only?.name ?? formatCount(sessionCount, 'session');
  const total = parts.reduce((sum, { items }) => sum + items.length, 0);
  const unsent = isRunning ? 0 : total - results.length;
  const groups = groupBy(results, resultOf);
  const count = (result: (typeof RESULTS)[number]): number => groups.get(result)?.length ?? 0;
  const always = (['imported', 'duplicate', 'failed'] as const).map(
    (one) => `${count(one)} ${one}`,
  );
  const ifAny = Object.entries({
    'filled in': count('filled in'),
    skipped: count('skipped') + skipped.length,
    'not sent': unsent,
  }).flatMap(([name, number]) => (number > 0 ? `${number} ${name}` : []));

  function close(): void {
    const text = `Imported ${formatCount(count('imported'), 'picture')} into ${where}.`;
    if (actionId !== undefined) notify(undoable(text, actionId));
    onClose();
  }

  return (
    <Dialog title={`Import into ${where}`} onClose={close}>
      <progress aria-label="Files done" value={results.length} max={total} />
      <p role="status">
        {isRunning && `${results.length} of ${total}: `}
        {[...always, ...ifAny].join(', ')}
      </p>
      <Fault message={error?.message} />
      {erased.count > 0 && !isRunning && unsent === 0 && (
        <p>
          Passed over {formatCount(erased.count, 'file')} that you had erased.{' '}
          <button
            type="button"
            class="show-all"
            onClick={() => onJob({ parts: erased.uploads, skipped: [] })}
          >
            Import the erased again
          </button>
        </p>
      )}
      <SkippedFiles skipped={skipped} />
      <ul class="results" aria-label="Files" tabIndex={0}>
        {RESULTS.flatMap((result) => groups.get(result) ?? []).map((file, at) => (
          <li key={at}>
            <bdi>{file.name}</bdi>
            <span class={file.status === 'failed' ? 'fault' : 'quiet'}>
              {resultOf(file)} {file.index !== undefined && `#${file.index}`}
            </span>
            <small class="quiet">{[file.reason, ...file.warnings].join(' ').trim()}</small>
          </li>
        ))}
      </ul>
      {waiting > 0 && <p>{formatCount(waiting, 'more file')} will be offered next.</p>}
      <div class="buttons">
        {isRunning ? (
          <Button key="stop" label="Stop" onClick={stop} />
        ) : (
          <Button
            key="close"
            label={waiting > 0 ? 'Import the new files' : 'Close'}
            onClick={close}
          />
        )}
        {unsent > 0 && <Button kind="primary" label="Import the rest" onClick={goOn} />}
        {!isRunning && unsent === 0 && results.some(({ index }) => index !== undefined) && (
          <a class="button primary" href={only ? timelineUrl(only.id) : '/'} onClick={close}>
            {only ? 'Open the session' : 'See the sessions'}
          </a>
        )}
      </div>
    </Dialog>
  );
}
