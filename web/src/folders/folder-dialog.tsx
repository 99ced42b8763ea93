import { useId, useState } from 'preact/hooks';
import type { OutputFolderListDto } from '../../../src/library/folders/folder.dto.js';
import type { Split } from '../../../src/library/importing/plan/splits.js';
import { API } from '../../../src/platform/http/api-path.js';
import { useData } from '../api/use-data.js';
import { DialogForm } from '../controls/dialog-form.js';
import { Dialog } from '../controls/dialog.js';
import { SplitSelect } from '../import/split-select.js';

export const FOLDERS = `${API}/folders`;

interface Props {
  onWatch: (path: string, split?: Split) => Promise<string>;
  onClose: () => void;
}

export function FolderDialog({ onWatch, onClose }: Props) {
  const listId = useId();
  const offers = useData<OutputFolderListDto>(`${FOLDERS}/offers`).data;
  const [path, setPath] = useState('');
  const [split, setSplit] = useState<Split | undefined>('auto');
  return (
    <Dialog title="Watch a folder" onClose={onClose}>
      <DialogForm
        action="Watch"
        disabled={!path.trim()}
        onSubmit={() => onWatch(path.trim(), split)}
        onClose={onClose}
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
        <SplitSelect
          label="Sessions"
          otherwise="As last time, or else one for the folder"
          value={split}
          onChange={setSplit}
        />
        <p class="quiet">
          The page can add a generator’s usual output folder, or one under{' '}
          <code>PENTIMENTO_IMPORT_ROOTS</code>. For any other, run{' '}
          <code>pentimento folders add</code>.
        </p>
      </DialogForm>
    </Dialog>
  );
}
