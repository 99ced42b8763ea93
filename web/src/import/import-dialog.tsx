import { useState } from 'preact/hooks';
import { ImportForm, type ImportFormProps } from './import-form.js';
import { ImportProgress } from './import-progress.js';
import type { Skipped } from './plan.js';
import type { Upload } from './send-upload.js';

/** Files that are dropped during an import wait for it, and then get the form in their turn. */
export function ImportDialog(props: Omit<ImportFormProps, 'onStart'>) {
  const { files, onClear, onClose } = props;
  const [started, setStarted] = useState<{ parts: Upload[]; skipped: Skipped[] }>();
  const [sessionId, setSessionId] = useState(props.sessionId);
  if (started) {
    const next = files.length > 0 ? () => setStarted(undefined) : onClose;
    return <ImportProgress {...started} waiting={files.length} onClose={next} />;
  }
  return (
    <ImportForm
      {...props}
      sessionId={sessionId}
      onStart={(parts, skipped) => {
        setStarted({ parts, skipped });
        if (parts.length === 1) setSessionId(parts[0]?.to.id);
        onClear();
      }}
    />
  );
}
