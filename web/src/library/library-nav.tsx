import { HardDriveDownload } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { API } from '../../../src/platform/http/api-path.js';
import { apiKey } from '../api/api-key.js';
import { download } from '../api/download.js';
import { notify } from '../shell/notices.js';

const ARCHIVE = `${API}/archive`;
const VIEWS = { '/': 'Sessions', '/activity': 'Activity', '/trash': 'Trash' };

/** The link lets the browser write a library of any size straight to disk, but cannot carry a key. */
function backUp(event: MouseEvent): void {
  if (!apiKey.get()) return;
  event.preventDefault();
  notify('Packing the library. Keep this page open until the download starts.');
  notify(download(ARCHIVE, 'library.tar'));
}

export function LibraryNav() {
  const { path } = useLocation();
  return (
    <nav class="library-nav" aria-label="Library">
      {Object.entries(VIEWS).map(([url, name]) => (
        <a key={url} href={url} aria-current={url === path ? 'page' : undefined}>
          {name}
        </a>
      ))}
      <a
        class="button"
        href={ARCHIVE}
        download="library.tar"
        title="Download the whole library as one archive"
        onClick={backUp}
      >
        <HardDriveDownload aria-hidden />
        Back up
      </a>
    </nav>
  );
}
