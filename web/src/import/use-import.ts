import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { IMPORT_BATCH } from '../../../src/library/importing/plan/batches.js';
import { Run } from '../activity/run.js';
import { asError } from '../api/use-load.js';
import { cutIntoRequests } from './plan.js';
import { sendUpload, type ImportedFile, type Upload } from './send-upload.js';

/** Small enough that progress moves, and that a failed request costs little. */
const UPLOAD = { ...IMPORT_BATCH, files: 24 };

interface Import {
  results: ImportedFile[];
  /** Undefined until it has changed something. */
  actionId?: number;
  isRunning: boolean;
  error?: Error;
  /** Ends it once the request in flight is answered, so that the report is complete. */
  stop: () => void;
  goOn: () => void;
}

/** Sends the parts in order, as one action. */
export function useImport(parts: Upload[]): Import {
  const [run] = useState(() => new Run());
  const [uploads] = useState(() =>
    parts.flatMap((part) =>
      cutIntoRequests(part.items, UPLOAD).map((items) => ({ ...part, items })),
    ),
  );
  const [reports, setReports] = useState<ImportedFile[][]>([]);
  const [halt, setHalt] = useState<{ error?: Error }>();
  const isStopping = useRef(false);
  const next = halt ? undefined : uploads[reports.length];

  // A plain effect waits for a timer, which a browser slows down in a hidden tab.
  useLayoutEffect(() => {
    if (!next) return;
    sendUpload(run, next).then(
      (report) => {
        setReports((before) => [...before, report]);
        if (isStopping.current) setHalt({});
      },
      (cause: unknown) => setHalt({ error: asError(cause) }),
    );
  }, [run, next]);

  return {
    results: reports.flat(),
    actionId: run.actionId,
    isRunning: next !== undefined,
    error: halt?.error,
    stop: () => (isStopping.current = true),
    goOn() {
      isStopping.current = false;
      setHalt(undefined);
    },
  };
}
