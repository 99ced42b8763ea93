import { callApi } from '../../../platform/client/call-api.js';
import type { Connection } from '../../../platform/client/connection.js';
import { sessionPath } from '../../../platform/http/api-path.js';
import { type BatchLimits, IMPORT_BATCH, inBatches } from '../../files/batches.js';
import type { DiskFile } from '../../files/disk-file.js';
import {
  byGeneration,
  type Dated,
  withTimestamp,
  withHashes,
} from '../../files/generation-order.js';
import type { ImportFile } from '../../files/source-file.js';
import { sourcesFirst } from '../../files/sources-first.js';
import { DISK_FULL, failed } from '../import-report.js';
import type { ImportedFileDto } from '../import.dto.js';
import type { ImportOptions } from './import-options.js';
import { retryRateLimited } from './retry-rate-limited.js';
import { goesByPath, sendBatch } from './send-batch.js';

export type DatedFile = Dated<ImportFile<DiskFile>>;

export interface SentFile extends ImportedFileDto {
  sessionId?: string;
  /** The name that this import gives the session, if that is not its id. */
  sessionName?: string;
}

/** Some files, and the session that they go to. */
export interface Destination {
  sessionId: string;
  /** Given to the session if the import makes it. */
  sessionName?: string;
  files: DatedFile[];
}

/** Several of the service's batches, so that it can read one while it commits another. */
const PATHS_REQUEST: BatchLimits = {
  files: 4 * IMPORT_BATCH.files,
  bytes: 16 * IMPORT_BATCH.bytes,
};
const MAX_PATHS = 1000;
const REQUESTS_PER_LONG_RUN = 500;

/** Reads when each file was made, a few at a time. */
export async function* dateFiles(
  files: readonly ImportFile<DiskFile>[],
  signal?: AbortSignal,
): AsyncGenerator<DatedFile[]> {
  for (const batch of inBatches(files, IMPORT_BATCH)) {
    if (signal?.aborted) return;
    yield await Promise.all(batch.map(withTimestamp));
  }
}

/** Imports files into a session, oldest first, and yields what became of each request's. */
export async function* sendToSession(
  service: Connection,
  { sessionId, sessionName, files }: Destination,
  options: ImportOptions,
): AsyncGenerator<SentFile[]> {
  const { dryRun, signal } = options;
  const seen = new Set<string | undefined>();
  const ordered = sourcesFirst(await withHashes(files.toSorted(byGeneration), signal));
  let isFull = false;
  for (const batch of inBatches(ordered, requestLimits(service, files))) {
    if (signal?.aborted) return;
    if (isFull) {
      yield batch.map(({ image }) => failed({ name: image.name, reason: DISK_FULL }));
      continue;
    }
    const report = await sendBatch(service, sessionId, batch, options);
    isFull = report.files.some(({ reason }) => reason === DISK_FULL);
    if (report.sessionCreated && sessionName !== undefined) {
      await retryRateLimited(() =>
        callApi(service, 'PATCH', sessionPath(sessionId), { name: sessionName }),
      );
    }
    yield report.files.map((file) => {
      // In a dry run the service cannot know what an earlier request would have stored.
      const repeats = dryRun && file.status === 'imported' && seen.has(file.imageHash);
      if (dryRun) seen.add(file.imageHash);
      const sent = { ...file, sessionId, sessionName };
      return repeats ? { ...sent, status: 'duplicate', warnings: [] } : sent;
    });
  }
}

function requestLimits(service: Connection, files: readonly DatedFile[]): BatchLimits {
  if (!goesByPath(service, files)) return IMPORT_BATCH;
  // The service lists a folder for sidecars once a request, so a huge run sends more paths in each.
  const share = Math.min(Math.ceil(files.length / REQUESTS_PER_LONG_RUN), MAX_PATHS);
  return share > 16
    ? { files: Math.max(share, PATHS_REQUEST.files), bytes: Infinity }
    : PATHS_REQUEST;
}
