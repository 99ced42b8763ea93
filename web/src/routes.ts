import { pathOf } from './api/request.js';
import { DEFAULT_MODE, type Mode } from './viewer/modes.js';

/** With no A, B is shown alone. */
export interface Selection {
  a?: number;
  b: number;
}

export interface Place {
  sessionId: string;
  index: number;
}

/** A selection whose sides may lie in different sessions. */
export interface Places {
  a?: Place;
  b: Place;
}

export interface SessionRoute {
  sessionId: string;
  screen: 'timeline' | 'grid' | 'many';
  /** What the URL has chosen on the timeline. */
  places?: Places;
}

const SESSION_VIEW =
  /^\/sessions\/([^/]+)(?:\/(grid)|\/iterations\/(\d+)|\/compare\/(\d+)\/(\d+))?$/;

export function parseSessionView(
  path: string,
  { many, sessionId2 }: Record<string, string | undefined>,
): SessionRoute | undefined {
  const [, sessionId, grid, alone, a, b] = SESSION_VIEW.exec(path) ?? [];
  if (!sessionId) return undefined;
  if (many) return { sessionId, screen: 'many' };
  if (grid) return { sessionId, screen: 'grid' };
  const place = (index: string, id = sessionId): Place => ({ sessionId: id, index: Number(index) });
  const pair = a && b ? { a: place(a), b: place(b, sessionId2) } : undefined;
  return { sessionId, screen: 'timeline', places: alone ? { b: place(alone) } : pair };
}

const sessionUrl = (sessionId: string): string => `/sessions/${encodeURIComponent(sessionId)}`;

/** A comparison across sessions lies under A's. */
export function placesView({ a, b }: Places, mode?: Mode): string {
  const { sessionId } = a ?? b;
  const view = a ? `compare/${a.index}/${b.index}` : `iterations/${b.index}`;
  return pathOf(`${sessionUrl(sessionId)}/${view}`, {
    sessionId2: b.sessionId === sessionId ? undefined : b.sessionId,
    mode: mode === DEFAULT_MODE ? undefined : mode,
  });
}

export function sessionView(sessionId: string, selection?: Selection, mode?: Mode): string {
  if (!selection) return sessionUrl(sessionId);
  const a = selection.a === undefined ? undefined : { sessionId, index: selection.a };
  return placesView({ a, b: { sessionId, index: selection.b } }, mode);
}

export const gridView = (sessionId: string): string => `${sessionUrl(sessionId)}/grid`;

export const manyView = (sessionId: string, many: string): string =>
  pathOf(sessionUrl(sessionId), { many }).replaceAll('%2C', ',');

export const searchView = (q: string): string => (q ? pathOf('/search', { q }) : '/');

export const pictureSearchView = (like: string): string => pathOf('/search', { like });

export const isSamePlace = (one?: Place, other?: Place): boolean =>
  one?.sessionId === other?.sessionId && one?.index === other?.index;
