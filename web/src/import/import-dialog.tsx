import { useState } from 'preact/hooks';
import { ImportForm, type ImportFormProps } from './import-form.js';
import { ImportProgress } from './import-progress.js';
import type { Job } from './use-import.js';

/** Files that are dropped during an import wait for it, and then get the form in their turn. */
export function ImportDialog(props: Omit<ImportFormProps, 'onStart'>) {
  const { files, onClear, onClose } = props;
  const [job, setJob] = useState<Job>();
  const [sessionId, setSessionId] = useState(props.sessionId);
  if (job) {
    return (
      <ImportProgress
        key={job}
        job={job}
        waiting={files.length}
        onJob={setJob}
        onClose={files.length > 0 ? () => setJob(undefined) : onClose}
      />
    );
  }
  return (
    <ImportForm
      {...props}
      sessionId={sessionId}
      onStart={(started) => {
        setJob(started);
        if (started.parts.length === 1) setSessionId(started.parts[0]?.to.id);
        onClear();
      }}
    />
  );
}
