import { useId, useState } from 'preact/hooks';
import type { OutputFolderListDto } from '../../../src/library/folders/folder.dto.js';
import { type Split, SPLITS } from '../../../src/library/importing/plan/splits.js';
import { API } from '../../../src/platform/http/api-path.js';
import { useData } from '../api/use-data.js';
import { DialogButtons } from '../controls/dialog-buttons.js';
import { Dialog } from '../controls/dialog.js';
import { useSubmit } from '../session/use-submit.js';

export const FOLDERS = `${API}/folders`;

const EACH: Record<Split, string> = {
  auto: 'piece of work',
  folder: 'subfolder',
  prefix: 'start of a file name',
  day: 'day',
};

interface Props {
  onWatch: (path: string, split?: Split) => Promise<string>;
  onClose: () => void;
}

export function FolderDialog({ onWatch, onClose }: Props) {
  const listId = useId();
  const offers = useData<OutputFolderListDto>(`${FOLDERS}/offers`).data;
  const [path, setPath] = useState('');
  const [split, setSplit] = useState<Split | undefined>('auto');
  const { submit, isBusy, errorMessage } = useSubmit(onClose);
  return (
    <Dialog title="Watch a folder" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(() => onWatch(path.trim(), split));
        }}
      >
        <label class="labelled">
          The folder’s full path
          <input
            class="field"
            list={listId}
            autocomplete="off"
            value={path}
            onInput={(event) => setPath(event.currentTarget.value)}
          />
        </label>
        <datalist id={listId}>
          {offers?.items.map((offer) => (
            <option key={offer.path} value={offer.path} label={offer.generator} />
          ))}
        </datalist>
        <label class="labelled">
          Sessions
          <select
            class="field"
            value={split ?? ''}
            onChange={(event) => setSplit(SPLITS.find((one) => one === event.currentTarget.value))}
          >
            {SPLITS.map((one) => (
              <option key={one} value={one}>
                One for each {EACH[one]}
              </option>
            ))}
            <option value="">As last time, or else one for the folder</option>
          </select>
        </label>
        <p class="quiet">
          The page can add a generator’s usual output folder, or one under{' '}
          <code>PENTIMENTO_IMPORT_ROOTS</code>. For any other, run{' '}
          <code>pentimento folders add</code>.
        </p>
        {errorMessage}
        <DialogButtons action="Watch" disabled={isBusy || !path.trim()} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
