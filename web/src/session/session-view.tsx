import { sessionPath } from '../api/paths.js';
import { ApiError } from '../api/request.js';
import type { Session } from '../api/types.js';
import { useWatched } from '../api/use-data.js';
import { Failure, Loading } from '../controls/status.js';
import { GettingStarted } from '../library/getting-started.js';
import type { Selection } from '../routes.js';
import { TopBar } from '../shell/top-bar.js';
import { Workspace } from './workspace.js';

export function SessionView({
  sessionId,
  selection,
}: {
  sessionId: string;
  selection?: Selection;
}) {
  const { data, error, retry } = useWatched<Session>(sessionPath(sessionId));
  const session = error instanceof ApiError && error.status === 404 ? undefined : data;
  return (
    <>
      <TopBar title={session?.name ?? sessionId}>
        {session && error && (
          <span class="chip offline" role="status" title={error.message}>
            Reconnecting…
          </span>
        )}
      </TopBar>
      {session && session.currentIndex !== null ? (
        <Workspace key={session.createdAt} session={session} chosen={selection} />
      ) : (
        <main class="library">
          {session ? (
            <GettingStarted title="This session is empty" sessionId={sessionId} />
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
