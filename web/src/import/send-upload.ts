import type {
  ImportedFileDto,
  ImportReportDto,
} from '../../../src/library/importing/import.dto.js';
import type { Run } from '../activity/run.js';
import { hasStatus } from '../api/api-error.js';
import { sessionPath } from '../api/paths.js';
import { withQuery } from '../api/request.js';
import type { Destination } from '../picker/session-picker.js';
import { nameNewSession } from '../session/actions.js';
import type { NamedFile } from './dropped-files.js';
import type { Item } from './selection.js';

/** One request of an import. */
export interface Upload {
  to: Destination;
  items: Item[];
  /** Takes the files whose iterations were erased, too. */
  erased?: boolean;
}

export type ImportedFile = Pick<
  ImportedFileDto,
  'name' | 'status' | 'index' | 'reason' | 'warnings'
>;

export interface UploadReport {
  files: ImportedFile[];
  /** How many were passed over because their iterations were erased. */
  erased: number;
}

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

/** The first of an item's files that cannot be read. */
export async function findGone(item: Item): Promise<NamedFile | undefined> {
  const own = [item, ...item.sidecars];
  return own[(await Promise.all(own.map(isReadable))).indexOf(false)];
}

export function formOf(items: Item[], contentOf = (file: File): Blob => file): FormData {
  const form = new FormData();
  // `a.png` and `a.jpg` share the sidecar `a.txt`.
  for (const { name, file } of new Set(items.flatMap((item) => [item, ...item.sidecars]))) {
    form.append('files', contentOf(file), name);
    form.append('lastModified', String(Math.max(0, file.lastModified)));
  }
  return form;
}

/** Gives a result for each of the upload's items. Throws only what would stop any other upload too. */
export async function sendUpload(run: Run, upload: Upload): Promise<UploadReport> {
  const results: ImportedFile[] = [];
  const sent: Item[] = [];
  for (const item of upload.items) {
    const gone = await findGone(item);
    if (gone)
      results.push(failed(item, gone === item ? UNREADABLE : `${gone.name}: ${UNREADABLE}`));
    else sent.push(item);
  }
  const reports = sent.length > 0 ? await sendReadable(run, { ...upload, items: sent }) : [];
  return {
    files: [...results, ...reports.flatMap(({ files }) => files)],
    erased: reports.reduce((sum, { erased }) => sum + erased, 0),
  };
}

async function sendReadable(run: Run, upload: Upload): Promise<UploadReport[]> {
  const { to, items, erased } = upload;
  try {
    const path = withQuery(`${sessionPath(to.id)}/imports`, { erased });
    const report = await run.write<ImportReportDto>('POST', path, formOf(items));
    if (report.sessionCreated) await nameNewSession(run, to);
    return [report];
  } catch (cause) {
    if (!hasStatus(cause, 413)) throw cause;
    if (items.length === 1) {
      return [{ files: items.map((item) => failed(item, cause.message)), erased: 0 }];
    }
    // A proxy may take each of them alone.
    const reports: UploadReport[] = [];
    for (const item of items)
      reports.push(...(await sendReadable(run, { ...upload, items: [item] })));
    return reports;
  }
}
