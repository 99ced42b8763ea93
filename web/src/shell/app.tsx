import { useLocation } from 'preact-iso/router';
import { useLayoutEffect, useState } from 'preact/hooks';
import { keyEvents } from '../api/api-key.js';
import { Failure } from '../controls/status.js';
import { ImportDropZone } from '../import/import-drop-zone.js';
import { Library } from '../library/library.js';
import { useScrollRestoration } from '../navigation/use-scroll-restoration.js';
import { RerunDialog } from '../rerun/rerun-dialog.js';
import { parseSessionRoute } from '../routes.js';
import { SessionView } from '../session/session-view.js';
import { KeyPrompt } from './key-prompt.js';
import { Notices } from './notices.js';
import { TopBar } from './top-bar.js';

export function App() {
  const { url, path, query } = useLocation();
  const session = parseSessionRoute(path, query);
  useScrollRestoration(session ? `${session.sessionId} ${session.screen}` : url);
  const [needsKey, setNeedsKey] = useState(false);
  useLayoutEffect(() => {
    const ask = (): void => setNeedsKey(true);
    keyEvents.addEventListener('refused', ask);
    return () => keyEvents.removeEventListener('refused', ask);
  }, []);
  if (needsKey) return <KeyPrompt onAccepted={() => setNeedsKey(false)} />;

  return (
    <ImportDropZone sessionId={session?.sessionId}>
      {session ? (
        <SessionView key={session.sessionId} {...session} />
      ) : path === '/' || path === '/search' ? (
        <Library q={query.q ?? ''} like={query.like} />
      ) : (
        <>
          <TopBar title="Not found" />
          <main>
            <Failure message="There is no such page. An iteration's index is a whole number from 0." />
          </main>
        </>
      )}
      <RerunDialog />
      <Notices />
    </ImportDropZone>
  );
}
