import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../common/failure.js';
import { sessionPath } from '../../common/http/api-path.js';
import type { DiskFile } from '../../recording/files/disk-file.js';
import { failureOf, type ImportFile, readWithinLimit } from '../../recording/files/source-file.js';
import type { BatchOutcome } from '../../recording/import/batch-writer.service.js';
import { failed } from '../../recording/import/import-report.js';
import type { ImportedFileDto, ImportReportDto } from '../../recording/import/import.dto.js';
import { callApi } from '../call-api.js';
import type { Connection } from '../connection.js';
import { type FormPart, postForm } from '../post-form.js';

const RATE_LIMIT_PAUSE_MS = 2000;
const MOST_PAUSES = 45;

/** JSON cannot hold a path that is not UTF-8, so such a file is uploaded even to a local service. */
export function goesByPath(service: Connection, files: readonly ImportFile<DiskFile>[]): boolean {
  return service.isLocal && files.every(({ image }) => typeof image.path === 'string');
}

/** Imports some files in one request, and reports them by their paths here. */
export async function sendBatch(
  service: Connection,
  sessionId: string,
  files: readonly ImportFile<DiskFile>[],
  dryRun: boolean,
): Promise<BatchOutcome> {
  const route = `${sessionPath(sessionId)}/imports?dryRun=${String(dryRun)}`;
  const paths = files.map(({ image }) => image.name);
  for (let pauses = 0; ; pauses++) {
    try {
      return goesByPath(service, files)
        ? await callApi<ImportReportDto>(service, 'POST', route, { paths })
        : await upload(service, route, files);
    } catch (error) {
      if (codeOf(error) !== 'RATE_LIMITED' || pauses === MOST_PAUSES) throw error;
      await sleep(RATE_LIMIT_PAUSE_MS);
    }
  }
}

async function upload(
  service: Connection,
  route: string,
  files: readonly ImportFile[],
): Promise<BatchOutcome> {
  const form: FormPart[] = [];
  const unread: ImportedFileDto[] = [];
  for (const [position, file] of files.entries()) {
    try {
      form.push(...(await partsOf(file, position)));
    } catch (error) {
      unread.push(failed(failureOf(file.image.name, error)));
    }
  }
  if (form.length === 0) return { files: unread, sessionCreated: false };

  const report = await postForm<ImportReportDto>(service, route, form);
  const sent = report.files.map((file) => ({
    ...file,
    name: files[Number.parseInt(file.name)]?.image.name ?? file.name,
  }));
  return { files: [...sent, ...unread], sessionCreated: report.sessionCreated };
}

/** Its position stands in for its folder, which keeps the order and tells the service no paths. */
async function partsOf({ image, sidecars }: ImportFile, position: number): Promise<FormPart[]> {
  const parts: FormPart[] = [];
  for (const file of [image, ...sidecars]) {
    const fileName = `${position}/${basename(file.name)}`;
    parts.push(
      { field: 'lastModified', content: String(Math.max(0, file.modifiedAt.getTime())) },
      { field: 'files', content: await readWithinLimit(file), fileName },
    );
  }
  return parts;
}
