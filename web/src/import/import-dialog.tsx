import { useMemo, useState } from 'preact/hooks';
import { formatCount } from '../../../src/platform/text/format-count.js';
import { SESSION_ID } from '../../../src/sessions/session-id.js';
import { DialogButtons } from '../controls/dialog-buttons.js';
import { Dialog } from '../controls/dialog.js';
import { pickedFiles, type ChosenFile } from './dropped-files.js';
import { ImportProgress } from './import-progress.js';
import { planImport, suggestSessionId, type ImportPlan } from './plan.js';
import { SkippedFiles } from './skipped-files.js';

interface Props {
  /** The files that are still to be imported. */
  files: ChosenFile[];
  sessionId?: string;
  onAdd: (files: ChosenFile[]) => void;
  onClear: () => void;
  onClose: () => void;
}

export function ImportDialog({ files, sessionId, onAdd, onClear, onClose }: Props) {
  const [typed, setTyped] = useState(sessionId);
  const [started, setStarted] = useState<{ sessionId: string; plan: ImportPlan }>();
  const plan = useMemo(() => planImport(files), [files]);
  const count = plan.uploads.flat().length;
  const target = typed ?? suggestSessionId(files);
  const isValid = SESSION_ID.pattern.test(target);

  if (started) {
    return (
      <Dialog title={`Import into ${started.sessionId}`} onClose={onClose}>
        <ImportProgress
          {...started}
          onClose={onClose}
          onNext={files.length === 0 ? undefined : () => setStarted(undefined)}
        />
      </Dialog>
    );
  }
  return (
    <Dialog title="Import pictures" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setStarted({ sessionId: target, plan });
          setTyped(target);
          onClear();
        }}
      >
        <div class="drop-target">
          <p role="status">
            {files.length > 0
              ? `${count.toLocaleString('en')} to import, of ${formatCount(files.length, 'file')}`
              : 'Drop pictures or a folder here.'}
          </p>
          <div class="buttons">
            {['Choose files', 'Choose a folder'].map((name, at) => (
              <label key={name} class="button">
                {name}
                <input
                  class="unseen"
                  type="file"
                  multiple
                  {...{ webkitdirectory: at === 1 }}
                  onChange={({ currentTarget }) => {
                    onAdd(pickedFiles(currentTarget.files));
                    // Or choosing the same files again would go unnoticed.
                    currentTarget.value = '';
                  }}
                />
              </label>
            ))}
            {files.length > 0 && (
              <button type="button" class="button" onClick={onClear}>
                Clear
              </button>
            )}
          </div>
        </div>
        <SkippedFiles skipped={plan.skipped} />
        <label class="labelled">
          Session
          <input
            class="field"
            spellcheck={false}
            aria-invalid={!isValid}
            value={target}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <small class={isValid ? 'quiet' : 'fault'}>
            {isValid ? 'A new id makes a new session.' : `An id must be ${SESSION_ID.words}.`}
          </small>
        </label>
        <DialogButtons
          action="Start import"
          disabled={count === 0 || !isValid}
          onCancel={onClose}
        />
      </form>
    </Dialog>
  );
}
