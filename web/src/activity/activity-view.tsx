import { ACTIVITY } from '../api/request.js';
import type { Action, Page } from '../api/types.js';
import { LibraryNav } from '../library/library-nav.js';
import { PagedCards } from '../library/paged-cards.js';
import { timelineUrl } from '../routes.js';
import { useSessionName } from '../session/use-session-name.js';
import { TopBar } from '../shell/top-bar.js';
import { ActionRow } from './action-row.js';

/** What was done to the library, or to one session, newest first. */
export function ActivityView({ sessionId }: { sessionId?: string }) {
  const name = useSessionName(sessionId);
  return (
    <>
      <TopBar title="Activity" />
      <main class="library actions-list">
        <LibraryNav />
        {sessionId && (
          <p class="list-head">
            <span>
              Only in{' '}
              <a href={timelineUrl(sessionId)}>
                <b dir="auto">{name}</b>
              </a>
            </span>
            <a class="button" href="/activity">
              Show all sessions
            </a>
          </p>
        )}
        <PagedCards<Page<Action>> key={sessionId} path={ACTIVITY} query={{ sessionId }}>
          {({ items }, isFirst) =>
            isFirst && items.length === 0 ? (
              <p class="status">Nothing has been changed lately.</p>
            ) : (
              items.map((action) => <ActionRow key={action.id} action={action} verb="Undo" />)
            )
          }
        </PagedCards>
      </main>
    </>
  );
}
