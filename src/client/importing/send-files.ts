import { groupBy } from '../../common/group-by.js';
import { sessionPath } from '../../common/http/api-path.js';
import { type BatchLimits, IMPORT_BATCH, inBatches } from '../../recording/files/batches.js';
import type { DiskFile } from '../../recording/files/disk-file.js';
import { byGeneration, type Dated, dated } from '../../recording/files/generation-order.js';
import type { ImportFile } from '../../recording/files/source-file.js';
import type { ImportedFileDto } from '../../recording/import/import.dto.js';
import { callApi } from '../call-api.js';
import type { Connection } from '../connection.js';
import { goesByPath, sendBatch } from './send-batch.js';
import {
  type SessionChoice,
  sessionIdOf,
  sessionNameOf,
  storableSessionName,
} from './session-split.js';

export type DatedFile = Dated<ImportFile<DiskFile>>;

export interface SentFile extends ImportedFileDto {
  sessionId?: string;
}

export interface SendOptions extends SessionChoice {
  dryRun?: boolean;
  /** Ends the sending once the request in flight is answered, so that all that was done is told. */
  signal?: AbortSignal;
}

const REQUESTS_A_LONG_RUN = 500;

/** Reads when each file was made, a few at a time. */
export async function* dateFiles(
  files: readonly ImportFile<DiskFile>[],
  signal?: AbortSignal,
): AsyncGenerator<DatedFile[]> {
  for (const batch of inBatches(files, IMPORT_BATCH)) {
    if (signal?.aborted) return;
    yield await Promise.all(batch.map(dated));
  }
}

/** Imports files into their sessions, oldest first, and yields what became of each request's. */
export async function* sendFiles(
  service: Connection,
  files: readonly DatedFile[],
  options: SendOptions,
): AsyncGenerator<SentFile[]> {
  const { dryRun = false, signal } = options;
  const sessions = groupBy(files.toSorted(byGeneration), (file) => sessionNameOf(file, options));
  for (const [name, own] of sessions) {
    const sessionId = sessionIdOf(name);
    const seen = new Set<string | undefined>();
    for (const batch of inBatches(own, requestLimits(service, own))) {
      if (signal?.aborted) return;
      const outcome = await sendBatch(service, sessionId, batch, dryRun);
      if (outcome.sessionCreated && name !== sessionId) {
        const body = { name: storableSessionName(name) };
        await callApi(service, 'PATCH', sessionPath(sessionId), body);
      }
      yield outcome.files.map((file) => {
        // In a dry run the service cannot know what an earlier request would have stored.
        const repeats = dryRun && file.status === 'imported' && seen.has(file.imageHash);
        if (dryRun) seen.add(file.imageHash);
        return { ...file, sessionId, ...(repeats && { status: 'duplicate', warnings: [] }) };
      });
    }
  }
}

/** The service lists a folder for sidecars once a request, so a huge run sends more paths in each. */
function requestLimits(service: Connection, files: readonly DatedFile[]): BatchLimits {
  const share = Math.min(Math.ceil(files.length / REQUESTS_A_LONG_RUN), 1000);
  return share > 16 && goesByPath(service, files)
    ? { files: Math.max(share, IMPORT_BATCH.files), bytes: Infinity }
    : IMPORT_BATCH;
}
