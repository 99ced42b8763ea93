import { useEffect, useMemo } from 'preact/hooks';
import { formatCount } from '../../../src/platform/text/format-count.js';
import { Button } from '../controls/button.js';
import { DialogButtons } from '../controls/dialog-buttons.js';
import { Dialog } from '../controls/dialog.js';
import { Form } from '../controls/form.js';
import { Failure, Loading } from '../controls/status.js';
import { SessionPicker } from '../picker/session-picker.js';
import { useSessions } from '../picker/use-sessions.js';
import { pickedFiles, type ChosenFile } from './dropped-files.js';
import { selectFiles } from './selection.js';
import { SkippedFiles } from './skipped-files.js';
import { SplitPreview } from './split-preview.js';
import { SplitSelect } from './split-select.js';
import { useDestinations } from './use-destinations.js';
import type { Job } from './use-import.js';

export interface ImportFormProps {
  /** The files that are still to be imported. */
  files: ChosenFile[];
  /** The session that loose files are meant for. */
  sessionId?: string;
  onAdd: (files: ChosenFile[]) => void;
  onClear: () => void;
  onStart: (job: Job) => void;
  onClose: () => void;
}

function FileButton({ isFolder, onAdd }: { isFolder: boolean } & Pick<ImportFormProps, 'onAdd'>) {
  return (
    <label class="button">
      {isFolder ? 'Choose a folder' : 'Choose files'}
      <input
        class="unseen"
        type="file"
        multiple
        {...{ webkitdirectory: isFolder }}
        onChange={({ currentTarget }) => {
          onAdd(pickedFiles(currentTarget.files));
          // Or choosing the same files again would go unnoticed.
          currentTarget.value = '';
        }}
      />
    </label>
  );
}

export function ImportForm(props: ImportFormProps) {
  const { files, sessionId, onAdd, onClear, onStart, onClose } = props;
  const selection = useMemo(() => selectFiles(files), [files]);
  const sessions = useSessions();
  const { choice, choose, job, ...preview } = useDestinations(selection, sessions.data, sessionId);
  const error = sessions.error ?? preview.error;
  useEffect(() => {
    addEventListener('popstate', onClose);
    return () => removeEventListener('popstate', onClose);
  }, [onClose]);

  return (
    <Dialog title="Import pictures" onClose={onClose}>
      <Form onSubmit={() => job && onStart(job)}>
        <div class="drop-target">
          <p role="status">
            {files.length > 0
              ? `${selection.items.length.toLocaleString('en')} to import, of ${formatCount(files.length, 'file')}`
              : 'Drop pictures or a folder here.'}
          </p>
          <div class="buttons">
            <FileButton isFolder={false} onAdd={onAdd} />
            <FileButton isFolder onAdd={onAdd} />
            {files.length > 0 && <Button label="Clear" onClick={onClear} />}
          </div>
        </div>
        <SkippedFiles skipped={selection.skipped} />
        <SplitSelect
          label="Sort into"
          otherwise="One session"
          value={choice.split}
          onChange={(split) => choose({ ...choice, split })}
        />
        {!choice.split ? (
          <SessionPicker
            label="Session"
            sessions={sessions.data ?? []}
            value={choice.session}
            onChange={(session) => choose({ session })}
          />
        ) : job ? (
          <SplitPreview parts={job.parts} sessions={sessions.data ?? []} />
        ) : (
          selection.items.length > 0 && !error && <Loading what="the preview" />
        )}
        {error && <Failure message={error.message} />}
        <DialogButtons action="Start import" disabled={!job} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
