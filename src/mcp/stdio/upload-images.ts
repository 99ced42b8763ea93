import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { findFiles } from '../../library/files/find-files.js';
import { baseFolderOf } from '../../library/importing/client/base-folder.js';
import {
  type DatedFile,
  dateFiles,
  sendToSession,
} from '../../library/importing/client/send-files.js';
import {
  countsOf,
  failed,
  skippedOf,
  storageOf,
  summarise,
} from '../../library/importing/import-report.js';
import { callApi } from '../../platform/client/call-api.js';
import type { Connection } from '../../platform/client/connection.js';
import { codeOf } from '../../platform/common/failure.js';
import { sessionPath } from '../../platform/http/api-path.js';
import { parseInput } from '../../platform/input/parse-input.js';
import { importProgress } from '../import-progress.js';
import type { CallControl } from '../protocol/call-control.js';
import type { ToolCall } from '../protocol/handlers.js';
import { successResult } from '../success-result.js';
import { ImportImagesInput } from '../tools/import-images.input.js';

/** Does what `import-images` does, for a service that cannot read this machine's files. */
export async function uploadImages(
  service: Connection,
  call: ToolCall,
  { signal, onProgress }: CallControl,
): Promise<CallToolResult> {
  const { sessionId, paths, dryRun } = parseInput(ImportImagesInput, call.arguments);
  const existed = await sessionExists(service, sessionId);
  const {
    files,
    failures,
    skipped,
    videos = [],
    thumbnails = 0,
  } = await findFiles(paths, { signal });
  const dated: DatedFile[] = [];
  for await (const batch of dateFiles(files, signal)) dated.push(...batch);

  const reported = failures.map(failed);
  const options = { base: await baseFolderOf(paths), dryRun, signal };
  for await (const sent of sendToSession(service, { sessionId, files: dated }, options)) {
    reported.push(...sent);
    onProgress?.(importProgress(reported.length - failures.length, files.length));
  }

  const counts = countsOf(reported);
  const sessionCreated = !existed && !dryRun && counts.imported > 0;
  const storage = storageOf(reported);
  const totals = { sessionId, sessionCreated, counts, storage, skipped, thumbnails };
  const data = summarise({
    ...totals,
    skipped: skipped + skippedOf(reported).length,
    videos: videos.length,
    files: reported,
  });
  return successResult({ data }, true);
}

async function sessionExists(service: Connection, sessionId: string): Promise<boolean> {
  try {
    await callApi(service, 'GET', sessionPath(sessionId));
    return true;
  } catch (error) {
    if (codeOf(error) === 'SESSION_NOT_FOUND') return false;
    throw error;
  }
}
