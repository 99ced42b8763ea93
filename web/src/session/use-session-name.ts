import { sessionPath } from '../api/paths.js';
import type { Session } from '../api/types.js';
import { useLiveData } from '../api/use-data.js';

/** The id stands in until the name has come, and for a session that is gone. */
export function useSessionName(sessionId?: string): string | undefined {
  const path = sessionId === undefined ? undefined : sessionPath(sessionId);
  return useLiveData<Session>(path).data?.name ?? sessionId;
}
