import { useLocation } from 'preact-iso/router';
import type { Session } from '../api/types.js';
import { GridView } from '../grid/grid-view.js';
import { useCulling } from '../grid/use-culling.js';
import { ManyView } from '../many/many-view.js';
import { gridUrl, manyUrl, type SessionRoute } from '../routes.js';
import { SessionHistory, useHistory } from '../timeline/use-history.js';
import { Workspace } from './workspace.js';

type Props = Pick<SessionRoute, 'screen' | 'iterationRefs'> & { session: Session };

/** The screens share one history, so that going between them reads nothing again. */
export function SessionScreen({ session, screen, iterationRefs }: Props) {
  const { route, query } = useLocation();
  const history = useHistory(session, screen === 'grid');
  const culling = useCulling(session.id, history.entries);
  if (screen === 'grid') return <GridView {...{ session, history, culling }} />;
  if (screen === 'timeline') {
    return (
      <SessionHistory.Provider value={{ sessionId: session.id, entries: culling.entries }}>
        <Workspace
          session={session}
          history={{ ...history, entries: culling.entries }}
          chosen={iterationRefs}
        />
      </SessionHistory.Provider>
    );
  }
  return (
    <ManyView
      session={session}
      many={query.many ?? ''}
      onMany={(many) => route(manyUrl(session.id, many), true)}
      onClose={() => route(gridUrl(session.id))}
    />
  );
}
