import { McpServer } from '@modelcontextprotocol/server';
import { callControl, METHODS, type Handler } from './handler.js';
import { SERVER_INFO, SERVER_OPTIONS } from './server-info.js';

/** Speaks 2026-07-28, which has no handshake and which only the SDK's v2 packages know. */
export function createServer2026(handler: Handler): McpServer {
  const mcp = new McpServer(SERVER_INFO, SERVER_OPTIONS);
  for (const method of METHODS) {
    mcp.server.setRequestHandler(method, (request, { mcpReq: { signal, _meta, notify } }) => {
      const control = callControl(signal, _meta?.progressToken, notify);
      // The two SDKs have types of their own for the same messages.
      return handler(request, control) as Promise<never>;
    });
  }
  return mcp;
}
