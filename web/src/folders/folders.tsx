import { FolderSync, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { DEMO_SESSION_ID } from '../../../src/library/demo/demo-session.js';
import { statusText } from '../../../src/library/folders/folder-status.js';
import type {
  FolderDto,
  FolderListDto,
  OutputFolderListDto,
} from '../../../src/library/folders/folder.dto.js';
import type { Split } from '../../../src/library/importing/plan/splits.js';
import { hasStatus } from '../api/api-error.js';
import { callApi, SESSIONS, withQuery } from '../api/request.js';
import type { Page, Session } from '../api/types.js';
import { useData } from '../api/use-data.js';
import { usePolled } from '../api/use-polled.js';
import { Button } from '../controls/button.js';
import { IconButton } from '../controls/icon-button.js';
import { notify } from '../shell/notices.js';
import { FolderDialog, FOLDERS } from './folder-dialog.js';
import './folders.css';

const POLL_MS = 2000;

/** The watched folders with their state or, in an empty library, those that could be watched. */
export function Folders() {
  const { latest, error, refresh } = usePolled<FolderListDto>(
    FOLDERS,
    POLL_MS,
    ({ items }) => items.length > 0,
  );
  const [isAdding, setIsAdding] = useState(false);
  const folders = latest?.items;
  // Read once, so that the other folders stay on offer while the first one fills the library.
  const sessions = useData<Page<Session>>(withQuery(SESSIONS, { limit: 2 })).data;
  const isEmpty = sessions?.items.every(({ id }) => id === DEMO_SESSION_ID);
  const found = useData<OutputFolderListDto>(isEmpty ? `${FOLDERS}/offers` : undefined).data;
  const offers = found?.items.filter((offer) => folders?.every(({ path }) => path !== offer.path));

  async function watch(path: string, split?: Split): Promise<string> {
    await callApi(FOLDERS, { method: 'POST', body: { path, split } });
    refresh();
    return `Watching ${path}.`;
  }
  async function forget({ id, path }: FolderDto): Promise<string> {
    await callApi(`${FOLDERS}/${id}`, { method: 'DELETE' });
    refresh();
    return `${path} is no longer watched. Its pictures stay.`;
  }

  // A key that is held to a namespace cannot use the server's folders.
  if (hasStatus(error, 403)) return;
  return (
    <section class="folders" aria-label="Folders">
      {offers?.map(({ path, generator }) => (
        <div key={path} class="folder">
          <FolderSync aria-hidden />
          <p>
            <b>Your {generator} pictures</b>
            <span class="quiet">{path}</span>
          </p>
          <Button
            kind="primary"
            label="Import and keep watching"
            onClick={() => notify(watch(path, 'auto'))}
          />
        </div>
      ))}
      {folders?.map((folder) => (
        <div key={folder.id} class="folder">
          <FolderSync aria-hidden />
          <p>
            <b>{folder.path}</b>
            <span class={['missing', 'failed'].includes(folder.state) ? 'fault' : 'quiet'}>
              {statusText(folder)}
            </span>
            {folder.problem && <span class="fault">{folder.problem}</span>}
          </p>
          <IconButton
            icon={X}
            label={`Stop watching ${folder.path}`}
            onClick={() => notify(forget(folder))}
          />
        </div>
      ))}
      <Button label="Watch a folder…" onClick={() => setIsAdding(true)} />
      {isAdding && <FolderDialog onWatch={watch} onClose={() => setIsAdding(false)} />}
    </section>
  );
}
