import { Pencil } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useLayoutEffect, useState } from 'preact/hooks';
import { hasStatus } from '../api/api-error.js';
import { sessionPath } from '../api/paths.js';
import type { Session } from '../api/types.js';
import { useLiveData } from '../api/use-data.js';
import { IconButton } from '../controls/icon-button.js';
import { Failure, Loading } from '../controls/status.js';
import { GettingStarted } from '../library/getting-started.js';
import type { SessionRoute } from '../routes.js';
import { TopBar } from '../shell/top-bar.js';
import { ScreenSwitch } from './screen-switch.js';
import { SessionDialog } from './session-dialog.js';
import { SessionScreen } from './session-screen.js';

export function SessionView({ sessionId, screen, iterationRefs }: SessionRoute) {
  const { url } = useLocation();
  const { data: session, error, retry } = useLiveData<Session>(sessionPath(sessionId));
  const isMissing = hasStatus(error, 404);
  const [isEditing, setEditing] = useState(false);
  useLayoutEffect(() => setEditing(false), [url]);
  const isFilled = session !== undefined && session.currentIndex !== null;
  return (
    <>
      <TopBar title={session?.name ?? sessionId}>
        {session && (
          <IconButton
            icon={Pencil}
            label="Rename or delete the session"
            onClick={() => setEditing(true)}
          />
        )}
        {isFilled && <ScreenSwitch sessionId={sessionId} screen={screen} />}
      </TopBar>
      {session && isEditing && (
        <SessionDialog session={session} onClose={() => setEditing(false)} />
      )}
      {isFilled ? (
        <SessionScreen key={session.createdAt} {...{ session, screen, iterationRefs }} />
      ) : (
        <main class="library">
          {session ? (
            <GettingStarted title="This session is empty" sessionId={sessionId} />
          ) : isMissing ? (
            <Failure message={`There is no session “${sessionId}”.`}>
              <a class="button" href="/">
                See all sessions
              </a>
            </Failure>
          ) : error ? (
            <Failure message={error.message} retry={retry} />
          ) : (
            <Loading what="the session" />
          )}
        </main>
      )}
    </>
  );
}
