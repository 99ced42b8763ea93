import { LIMITS } from '../../../src/platform/limits.js';
import { callApi, SESSIONS, withQuery } from '../api/request.js';
import type { Page, Session } from '../api/types.js';
import { useLiveLoad } from '../api/use-data.js';
import type { Load } from '../api/use-load.js';
import { sessionWritten } from './session-names.js';

/** Every session, last updated first. */
export async function loadSessions(signal?: AbortSignal): Promise<Session[]> {
  const sessions: Session[] = [];
  let cursor: string | undefined;
  do {
    const path = withQuery(SESSIONS, { limit: LIMITS.pageItems, cursor });
    const { items, nextCursor } = await callApi<Page<Session>>(path, { signal });
    sessions.push(...items);
    cursor = nextCursor ?? undefined;
  } while (cursor);
  return sessions;
}

/** The session that a `session:` filter names. Of two with one name, it takes `preferredId`. */
export async function sessionOf(text: string, preferredId?: string): Promise<Session> {
  const sessions = await loadSessions();
  const preferred = sessions.filter(({ id }) => id === preferredId);
  const session = sessionWritten([...preferred, ...sessions], text);
  if (!session) throw new Error(`There is no session “${text}”.`);
  return session;
}

export const useSessions = (): Load<Session[]> => useLiveLoad(loadSessions);
