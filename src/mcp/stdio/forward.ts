import type { Request } from '@modelcontextprotocol/sdk/types.js';
import type { Connection } from '../../client/connection.js';
import { readJson } from '../../client/read-reply.js';
import type { ImagesMode } from '../images-mode.js';

type Answer<Result> = { result: Result } | { error: { code: number; message: string } };

/** Has the service's own MCP endpoint answer a request. It is stateless, so it needs no handshake. */
export async function forward<Result>(
  connection: Connection,
  images: ImagesMode,
  request: Request,
  signal: AbortSignal,
): Promise<Result> {
  const answer = (await connection.send(
    {
      method: 'POST',
      path: `/mcp?images=${images}`,
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, ...request }),
      signal,
    },
    readJson,
  )) as Answer<Result>;
  if ('result' in answer) return answer.result;
  // Not an McpError, which would put its code in front of the message a second time.
  throw Object.assign(new Error(answer.error.message), answer.error);
}
