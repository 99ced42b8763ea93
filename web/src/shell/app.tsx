import { useLocation } from 'preact-iso/router';
import { ActivityView } from '../activity/activity-view.js';
import { TrashView } from '../activity/trash-view.js';
import { takeBackLast } from '../activity/undo.js';
import { useFeed } from '../activity/use-feed.js';
import { needsKey } from '../api/api-key.js';
import { Failure } from '../controls/status.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { ImportDropZone } from '../import/import-drop-zone.js';
import { Library } from '../library/library.js';
import { useScrollRestoration } from '../navigation/use-scroll-restoration.js';
import { RerunDialog } from '../rerun/rerun-dialog.js';
import { parseSessionRoute } from '../routes.js';
import { SessionView } from '../session/session-view.js';
import { useStore } from '../state/store.js';
import { KeyPrompt } from './key-prompt.js';
import { Notices, notify } from './notices.js';
import { TopBar } from './top-bar.js';

function LibraryScreen() {
  const { path, query } = useLocation();
  if (path === '/' || path === '/search') return <Library q={query.q ?? ''} like={query.like} />;
  if (path === '/activity') return <ActivityView sessionId={query.sessionId} />;
  if (path === '/trash') return <TrashView />;
  return (
    <>
      <TopBar title="Not found" />
      <main>
        <Failure message="There is no such page. An iteration's index is a whole number from 0." />
      </main>
    </>
  );
}

function Screens() {
  const { url, path, query } = useLocation();
  const session = parseSessionRoute(path, query);
  useScrollRestoration(session ? `${session.sessionId} ${session.screen}` : url);
  useFeed();
  useShortcuts({
    'Ctrl+z': ({ shiftKey }) => notify(takeBackLast(shiftKey ? 'redo' : 'undo')),
    'Ctrl+y': () => notify(takeBackLast('redo')),
  });
  return (
    <ImportDropZone sessionId={session?.sessionId}>
      {session ? <SessionView key={session.sessionId} {...session} /> : <LibraryScreen />}
      <RerunDialog />
      <Notices />
    </ImportDropZone>
  );
}

export function App() {
  return useStore(needsKey) ? <KeyPrompt /> : <Screens />;
}
