import { useMemo, useState } from 'preact/hooks';
import { SESSION_ID } from '../../../src/sessions/session-id.js';
import { Dialog } from '../controls/dialog.js';
import { counted } from '../controls/wording.js';
import { type NamedFile, pickedFiles } from './dropped-files.js';
import { ImportProgress } from './import-progress.js';
import { planUploads, suggestSessionId, type Upload } from './plan.js';

interface Props {
  files: NamedFile[];
  fault?: string;
  sessionId?: string;
  onFiles: (files: NamedFile[]) => void;
  onClose: () => void;
}

export function ImportDialog({ files, fault, sessionId, onFiles, onClose }: Props) {
  const [typed, setTyped] = useState(sessionId);
  const [started, setStarted] = useState<{ sessionId: string; uploads: Upload[] }>();
  const uploads = useMemo(() => planUploads(files), [files]);
  const count = uploads.flatMap(({ images }) => images).length;
  const target = typed ?? suggestSessionId(files);
  const isValid = SESSION_ID.pattern.test(target);

  if (started) {
    return (
      <Dialog title={`Import into ${started.sessionId}`} onClose={onClose}>
        <ImportProgress
          {...started}
          onClose={onClose}
          onNext={uploads === started.uploads ? undefined : () => setStarted(undefined)}
        />
      </Dialog>
    );
  }
  return (
    <Dialog title="Import pictures" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setStarted({ sessionId: target, uploads });
        }}
      >
        <div class="drop-target">
          <p role="status">
            {files.length > 0
              ? `${counted(count, 'picture')} among ${counted(files.length, 'file')}`
              : (fault ?? 'Drop pictures or a folder here.')}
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
                  onChange={(event) => onFiles(pickedFiles(event.currentTarget.files))}
                />
              </label>
            ))}
          </div>
        </div>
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
        <div class="buttons">
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
          <button class="button primary" disabled={count === 0 || !isValid}>
            Start import
          </button>
        </div>
      </form>
    </Dialog>
  );
}
