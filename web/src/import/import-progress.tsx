import { useCallback, useState } from 'preact/hooks';
import type { ImportedFileDto, ImportReportDto } from '../../../src/recording/import/import.dto.js';
import { sessionPath } from '../api/paths.js';
import { ApiError, call } from '../api/request.js';
import { announceChange } from '../api/use-data.js';
import { useLoad } from '../api/use-load.js';
import { sessionView } from '../routes.js';
import type { Upload } from './plan.js';

type ImportedFile = Pick<ImportedFileDto, 'name' | 'status' | 'index' | 'reason' | 'warnings'>;

interface Props {
  sessionId: string;
  uploads: Upload[];
  onClose: () => void;
  /** Given when more files have been dropped since this import began. */
  onNext?: () => void;
}

/** What needs a look comes first. */
const STATUSES = ['failed', 'duplicate', 'imported'] as const;

async function send(
  sessionId: string,
  { images, sidecars }: Upload,
  signal: AbortSignal,
): Promise<ImportedFile[]> {
  const body = new FormData();
  for (const { name, file } of [...images, ...sidecars]) {
    body.append('files', file, name);
    body.append('lastModified', String(Math.max(0, file.lastModified)));
  }
  try {
    const path = `${sessionPath(sessionId)}/imports`;
    return (await call<ImportReportDto>(path, { method: 'POST', body, signal })).files;
  } catch (cause) {
    // Too large is a fault of these files. Anything else would stop the rest too.
    if (!(cause instanceof ApiError) || cause.status !== 413) throw cause;
    return images.map(({ name }) => ({
      name,
      status: 'failed',
      reason: cause.message,
      warnings: [],
    }));
  }
}

export function ImportProgress({ sessionId, uploads, onClose, onNext }: Props) {
  const [reports, setReports] = useState<ImportedFile[][]>([]);
  const [sent] = useState(() => new Map<Upload, ImportedFile[]>());
  const run = useCallback(
    async (signal: AbortSignal) => {
      for (const upload of uploads.filter((each) => !sent.has(each))) {
        sent.set(upload, await send(sessionId, upload, signal));
        setReports([...sent.values()]);
        announceChange();
      }
    },
    [sessionId, uploads, sent],
  );
  const { isLoading, error, retry } = useLoad(run);
  const results = reports.flat();
  const total = uploads.flatMap(({ images }) => images).length;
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
          .map(({ status, files }) => `${files.length} ${status}`)
          .reverse()
          .join(', ')}
      </p>
      {error && (
        <p class="fault" role="alert">
          {error.message}
        </p>
      )}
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
        {!isLoading && results.some(({ status }) => status !== 'failed') && (
          <a class="button primary" href={sessionView(sessionId)} onClick={onClose}>
            Open the session
          </a>
        )}
      </div>
    </>
  );
}
