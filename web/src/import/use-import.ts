import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FileFailure } from '../../../src/library/files/source-file.js';
import { IMPORT_BATCH } from '../../../src/library/importing/plan/batches.js';
import type { SortingBody } from '../../../src/library/importing/sortings/sortings.dto.js';
import { API } from '../../../src/platform/http/api-path.js';
import { Run } from '../activity/run.js';
import { asError } from '../api/use-load.js';
import { cutIntoRequests } from './selection.js';
import { sendUpload, type Upload, type UploadReport } from './send-upload.js';

/** Small enough that progress moves, and that a failed request costs little. */
const UPLOAD = { ...IMPORT_BATCH, files: 24 };

export interface Job {
  /** Each session with its items. */
  parts: Upload[];
  skipped: FileFailure[];
  /** What the folder's next import goes by, here or from a command. */
  sorting?: Omit<SortingBody, 'sessionIds'>;
}

async function send(run: Run, upload: Upload, sorting: Job['sorting']): Promise<UploadReport> {
  const report = await sendUpload(run, upload);
  if (sorting && report.files.some(({ index }) => index !== undefined)) {
    await run.write('PUT', `${API}/sortings`, { ...sorting, sessionIds: [upload.to.id] });
  }
  return report;
}

/** Sends the parts in order, as one action. */
export function useImport({ parts, sorting }: Job) {
  const [run] = useState(() => new Run());
  const [uploads] = useState(() =>
    parts.flatMap((part) =>
      cutIntoRequests(part.items, UPLOAD).map((items) => ({ ...part, items })),
    ),
  );
  const [reports, setReports] = useState<UploadReport[]>([]);
  const [halt, setHalt] = useState<{ error?: Error }>();
  const isStopping = useRef(false);
  const next = halt ? undefined : uploads[reports.length];

  // A plain effect waits for a timer, which a browser slows down in a hidden tab.
  useLayoutEffect(() => {
    if (!next) return;
    send(run, next, sorting).then(
      (report) => {
        setReports((before) => [...before, report]);
        if (isStopping.current) setHalt({});
      },
      (cause: unknown) => setHalt({ error: asError(cause) }),
    );
  }, [run, next, sorting]);

  return {
    results: reports.flatMap(({ files }) => files),
    /** How many files were passed over because they had been erased, and the uploads that take them. */
    erased: {
      count: reports.reduce((sum, { erased }) => sum + erased, 0),
      uploads: uploads.flatMap((one, at) => (reports[at]?.erased ? { ...one, erased: true } : [])),
    },
    actionId: run.actionId,
    isRunning: next !== undefined,
    error: halt?.error,
    /** Ends it once the request in flight is answered, so that the report is complete. */
    stop: () => (isStopping.current = true),
    goOn: () => {
      isStopping.current = false;
      setHalt(undefined);
    },
  };
}
