import { pathOf } from './api/request.js';
import { DEFAULT_MODE, type Mode } from './viewer/modes.js';

/** With no A, B is shown alone. */
export interface Selection {
  a?: number;
  b: number;
}

const SESSION_VIEW = /^\/sessions\/([^/]+)(?:\/iterations\/(\d+)|\/compare\/(\d+)\/(\d+))?$/;

export function parseSessionView(
  path: string,
): { sessionId: string; selection?: Selection } | undefined {
  const [, sessionId, alone, a, b] = SESSION_VIEW.exec(path) ?? [];
  if (!sessionId) return undefined;
  if (alone) return { sessionId, selection: { b: Number(alone) } };
  return { sessionId, selection: a && b ? { a: Number(a), b: Number(b) } : undefined };
}

export function sessionView(sessionId: string, selection?: Selection, mode?: Mode): string {
  const session = `/sessions/${encodeURIComponent(sessionId)}`;
  if (!selection) return session;
  const { a, b } = selection;
  const view = a === undefined ? `iterations/${b}` : `compare/${a}/${b}`;
  return pathOf(`${session}/${view}`, { mode: mode === DEFAULT_MODE ? undefined : mode });
}

export const searchView = (q: string): string => (q ? pathOf('/search', { q }) : '/');
