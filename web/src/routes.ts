import { withQuery } from './api/request.js';
import { DEFAULT_MODE, type Mode } from './viewer/modes.js';

/** With no A, B is shown alone. */
export interface Selection {
  a?: number;
  b: number;
}

export interface IterationRef {
  sessionId: string;
  index: number;
}

/** A selection whose sides may lie in different sessions. */
export interface IterationRefs {
  a?: IterationRef;
  b: IterationRef;
}

export interface SessionRoute {
  sessionId: string;
  screen: 'timeline' | 'grid' | 'many';
  /** What the URL has chosen on the timeline. */
  iterationRefs?: IterationRefs;
}

const SESSION_ROUTE =
  /^\/sessions\/([^/]+)(?:\/(grid)|\/iterations\/(\d+)|\/compare\/(\d+)\/(\d+))?$/;

export function parseSessionRoute(
  path: string,
  { many, sessionId2 }: Record<string, string | undefined>,
): SessionRoute | undefined {
  const [, sessionId, grid, alone, a, b] = SESSION_ROUTE.exec(path) ?? [];
  if (!sessionId) return undefined;
  if (many) return { sessionId, screen: 'many' };
  if (grid) return { sessionId, screen: 'grid' };
  const iterationRef = (index: string, id = sessionId): IterationRef => ({
    sessionId: id,
    index: Number(index),
  });
  const pair = a && b ? { a: iterationRef(a), b: iterationRef(b, sessionId2) } : undefined;
  return {
    sessionId,
    screen: 'timeline',
    iterationRefs: alone ? { b: iterationRef(alone) } : pair,
  };
}

const sessionUrl = (sessionId: string): string => `/sessions/${encodeURIComponent(sessionId)}`;

/** A comparison across sessions lies under A's. */
export function selectionUrl({ a, b }: IterationRefs, mode?: Mode): string {
  const { sessionId } = a ?? b;
  const view = a ? `compare/${a.index}/${b.index}` : `iterations/${b.index}`;
  return withQuery(`${sessionUrl(sessionId)}/${view}`, {
    sessionId2: b.sessionId === sessionId ? undefined : b.sessionId,
    mode: mode === DEFAULT_MODE ? undefined : mode,
  });
}

export function timelineUrl(sessionId: string, selection?: Selection, mode?: Mode): string {
  if (!selection) return sessionUrl(sessionId);
  const a = selection.a === undefined ? undefined : { sessionId, index: selection.a };
  return selectionUrl({ a, b: { sessionId, index: selection.b } }, mode);
}

export const gridUrl = (sessionId: string): string => `${sessionUrl(sessionId)}/grid`;

export const manyUrl = (sessionId: string, many: string): string =>
  withQuery(sessionUrl(sessionId), { many }).replaceAll('%2C', ',');

export const activityUrl = (sessionId: string): string => withQuery('/activity', { sessionId });

export const searchUrl = (q: string): string => (q ? withQuery('/search', { q }) : '/');

export const pictureSearchUrl = (like: string): string => withQuery('/search', { like });

export const isSameIteration = (one?: IterationRef, other?: IterationRef): boolean =>
  one?.sessionId === other?.sessionId && one?.index === other?.index;
