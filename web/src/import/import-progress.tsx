import { useCallback, useState } from 'preact/hooks';
import { announceChange } from '../api/use-data.js';
import { useLoad } from '../api/use-load.js';
import { timelineUrl } from '../routes.js';
import type { ImportPlan, UploadBatch } from './plan.js';
import { sendUpload, type ImportedFile } from './send-upload.js';
import { SkippedFiles } from './skipped-files.js';

interface Props {
  sessionId: string;
  plan: ImportPlan;
  onClose: () => void;
  /** Given when more files have been dropped since this import began. */
  onNext?: () => void;
}

/** In order of display: failures first. */
const STATUSES = ['failed', 'skipped', 'duplicate', 'imported'] as const;

export function ImportProgress({ sessionId, plan: { uploads, skipped }, onClose, onNext }: Props) {
  const [reports, setReports] = useState<ImportedFile[][]>([]);
  const [sent] = useState(() => new Map<UploadBatch, ImportedFile[]>());
  const run = useCallback(
    async (signal: AbortSignal) => {
      for (const upload of uploads.filter((each) => !sent.has(each))) {
        sent.set(upload, await sendUpload(sessionId, upload, signal));
        setReports([...sent.values()]);
        announceChange();
      }
    },
    [sessionId, uploads, sent],
  );
  const { isLoading, error, retry } = useLoad(run);
  const results = reports.flat();
  const skippedCount = skipped.length + results.filter(({ status }) => status === 'skipped').length;
  const total = uploads.flat().length;
  const groups = STATUSES.map((status) => ({
    status,
    files: results.filter((file) => file.status === status),
  }));

  return (
    <>
      <progress aria-label="Files done" value={results.length} max={total} />
      <p role="status">
        {isLoading && `${results.length} of ${total}: `}
        {groups
          .filter(({ status }) => status !== 'skipped')
          .map(({ status, files }) => `${files.length} ${status}`)
          .reverse()
          .join(', ')}
        {skippedCount > 0 && `, ${skippedCount} skipped`}
        {error && `, ${total - results.length} not sent`}
      </p>
      {error && (
        <p class="fault" role="alert">
          {error.message}
        </p>
      )}
      <SkippedFiles skipped={skipped} />
      <ul class="results" aria-label="Files" tabIndex={0}>
        {groups
          .flatMap(({ files }) => files)
          .map(({ name, status, index, reason, warnings }, at) => (
            <li key={at}>
              <bdi>{name}</bdi>
              <span class={status === 'failed' ? 'fault' : 'quiet'}>
                {status} {index !== undefined && `#${index}`}
              </span>
              <small class="quiet">{[reason, ...warnings].join(' ').trim()}</small>
            </li>
          ))}
      </ul>
      <div class="buttons">
        <button type="button" class="button" onClick={onClose}>
          {isLoading ? 'Stop' : 'Close'}
        </button>
        {onNext && (
          <button type="button" class="button" disabled={isLoading} onClick={onNext}>
            Import the new files
          </button>
        )}
        {error && (
          <button type="button" class="button" onClick={retry}>
            Try the rest again
          </button>
        )}
        {!isLoading &&
          results.some(({ status }) => status === 'imported' || status === 'duplicate') && (
            <a class="button primary" href={timelineUrl(sessionId)} onClick={onClose}>
              Open the session
            </a>
          )}
      </div>
    </>
  );
}
