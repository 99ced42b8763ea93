import { callApi } from '../../../platform/client/call-api.js';
import type { Connection } from '../../../platform/client/connection.js';
import { type FormPart, postForm } from '../../../platform/client/post-form.js';
import { sessionPath } from '../../../platform/http/api-path.js';
import type { DiskFile } from '../../files/disk-file.js';
import { failureOf, type ImportFile, readWithinLimit } from '../../files/source-file.js';
import { failed } from '../import-report.js';
import type { ImportedFileDto, ImportReportDto } from '../import.dto.js';
import { NO_COMMON_FOLDER, pathBelow } from './base-folder.js';
import type { ImportOptions } from './import-options.js';
import { retryRateLimited } from './retry-rate-limited.js';

type BatchReport = Pick<ImportReportDto, 'files' | 'sessionCreated'>;

/** JSON cannot hold a path that is not UTF-8, so such a file is uploaded even to a local service. */
export function goesByPath(service: Connection, files: readonly ImportFile<DiskFile>[]): boolean {
  return service.isLocal && files.every(({ image }) => typeof image.path === 'string');
}

/** Imports sorted files in one request, and reports them by their local paths. */
export function sendBatch(
  service: Connection,
  sessionId: string,
  files: readonly ImportFile<DiskFile>[],
  { base, dryRun = false, link }: ImportOptions,
): Promise<BatchReport> {
  const query = `dryRun=${String(dryRun)}${link ? '&link=true' : ''}`;
  const route = `${sessionPath(sessionId)}/imports?${query}`;
  const paths = files.map(({ image }) => image.name);
  const body = { paths, sorted: true, ...(base !== NO_COMMON_FOLDER && { base }) };
  return retryRateLimited(() =>
    goesByPath(service, files)
      ? callApi<ImportReportDto>(service, 'POST', route, body)
      : upload(service, route, files, base),
  );
}

/** Files go by their paths below `base`, which tells the service nothing of the folders above. */
async function upload(
  service: Connection,
  route: string,
  files: readonly ImportFile[],
  base: string,
): Promise<BatchReport> {
  // By name, as `a.png` and `a.jpg` share `a.txt`.
  const parts = new Map<string, FormPart[]>();
  const unread: ImportedFileDto[] = [];
  for (const file of files) {
    try {
      for (const [name, own] of await partsOf(file, base)) parts.set(name, own);
    } catch (error) {
      unread.push(failed(failureOf(file.image.name, error)));
    }
  }
  if (parts.size === 0) return { files: unread, sessionCreated: false };

  const report = await postForm<ImportReportDto>(service, route, [...parts.values()].flat());
  const paths = new Map(
    files.map(({ image }) => [asReceived(pathBelow(base, image.name)), image.name]),
  );
  const sent = report.files.map((file) => ({ ...file, name: paths.get(file.name) ?? file.name }));
  return { files: [...sent, ...unread], sessionCreated: report.sessionCreated };
}

async function partsOf(
  { image, sidecars }: ImportFile,
  base: string,
): Promise<Map<string, FormPart[]>> {
  const parts = new Map<string, FormPart[]>();
  for (const file of [image, ...sidecars]) {
    const fileName = pathBelow(base, file.name);
    parts.set(fileName, [
      { field: 'lastModified', content: String(Math.max(0, file.modifiedAt.getTime())) },
      { field: 'files', content: await readWithinLimit(file), fileName },
    ]);
  }
  return parts;
}

/** The name as the service reports it: a form's parser decodes these escapes, and long names are cut. */
function asReceived(fileName: string): string {
  return fileName.replace(/%(22|0D|0A)/g, decodeURIComponent).slice(-1024);
}
