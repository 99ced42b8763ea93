export const API = '/api/v1';
export const MCP_PATH = '/mcp';
export const ARCHIVE_TYPE = 'application/x-tar';

/** On the reply to a write: the id of its action. */
export const ACTION_HEADER = 'pentimento-action';
/** Requests that send the same UUID here make one action. */
export const RUN_HEADER = 'pentimento-run';
export const NAMESPACE_HEADER = 'pentimento-namespace';
export const MCP_CLIENT_HEADER = 'mcp-session-id';

/** The route of one session, for controllers. */
export const SESSION_ROUTE = `${API}/sessions/:sessionId`;

/** The path of one session, for links and clients. */
export function sessionPath(sessionId: string): string {
  return `${API}/sessions/${encodeURIComponent(sessionId)}`;
}

type QueryValue = string | number | boolean | null | undefined;
export type Query = Record<string, QueryValue | string[]>;

export function withQuery(path: string, query: Query): string {
  const params = new URLSearchParams();
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat()) params.append(name, String(value));
  }
  return params.size > 0 ? `${path}?${params.toString()}` : path;
}
