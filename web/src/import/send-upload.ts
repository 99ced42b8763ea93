import type {
  ImportedFileDto,
  ImportReportDto,
} from '../../../src/library/importing/import.dto.js';
import { sessionPath } from '../api/paths.js';
import { ApiError, callApi } from '../api/request.js';
import type { NamedFile } from './dropped-files.js';
import type { UploadBatch } from './plan.js';

export type ImportedFile = Pick<
  ImportedFileDto,
  'name' | 'status' | 'index' | 'reason' | 'warnings'
>;

const UNREADABLE = 'The browser cannot read it. Was it moved or changed after it was chosen?';

const failed = ({ name }: NamedFile, reason: string): ImportedFile => ({
  name,
  status: 'failed',
  reason,
  warnings: [],
});

/** One file that has gone would fail the whole request, as if the service were away. */
const isReadable = ({ file }: NamedFile): Promise<boolean> =>
  (file.size > 0 ? file.slice(0, 1) : file).arrayBuffer().then(
    () => true,
    () => false,
  );

/** Gives a result for each of the upload's files. Throws only what would stop any other upload too. */
export async function sendUpload(
  sessionId: string,
  upload: UploadBatch,
  signal: AbortSignal,
): Promise<ImportedFile[]> {
  const results: ImportedFile[] = [];
  const parts = new Set<NamedFile>();
  const sent: UploadBatch = [];
  for (const item of upload) {
    const own = [item, ...item.sidecars];
    const gone = own[(await Promise.all(own.map(isReadable))).indexOf(false)];
    if (gone) {
      results.push(failed(item, gone === item ? UNREADABLE : `${gone.name}: ${UNREADABLE}`));
      continue;
    }
    sent.push(item);
    for (const part of own) parts.add(part);
  }
  if (sent.length === 0) return results;

  const body = new FormData();
  for (const { name, file } of parts) {
    body.append('files', file, name);
    body.append('lastModified', String(Math.max(0, file.lastModified)));
  }
  try {
    const path = `${sessionPath(sessionId)}/imports`;
    results.push(...(await callApi<ImportReportDto>(path, { method: 'POST', body, signal })).files);
  } catch (cause) {
    if (!(cause instanceof ApiError) || cause.status !== 413) throw cause;
    // A proxy may take each of them alone.
    for (const item of sent) {
      if (sent.length === 1) results.push(failed(item, cause.message));
      else results.push(...(await sendUpload(sessionId, [item], signal)));
    }
  }
  return results;
}
