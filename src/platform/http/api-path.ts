export const API = '/api/v1';
export const MCP_PATH = '/mcp';
export const ARCHIVE_TYPE = 'application/x-tar';

/** The route of one session, for controllers. */
export const SESSION_ROUTE = `${API}/sessions/:sessionId`;

/** The path of one session, for links and clients. */
export function sessionPath(sessionId: string): string {
  return `${API}/sessions/${encodeURIComponent(sessionId)}`;
}
