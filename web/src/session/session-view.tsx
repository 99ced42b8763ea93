import { Pencil } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useLayoutEffect, useState } from 'preact/hooks';
import { sessionPath } from '../api/paths.js';
import { ApiError } from '../api/request.js';
import type { Session } from '../api/types.js';
import { usePolledData } from '../api/use-data.js';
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
  const { data, error, retry } = usePolledData<Session>(sessionPath(sessionId));
  const isMissing = error instanceof ApiError && error.status === 404;
  const session = isMissing ? undefined : data;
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
        {session && error && (
          <span class="chip offline" role="status" title={error.message}>
            Reconnecting…
          </span>
        )}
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
