import { type ListToolsResult, McpServer } from '@modelcontextprotocol/server';
import { callControl } from './call-control.js';
import type { Handlers } from './handlers.js';
import { SERVER_INFO, SERVER_OPTIONS } from './server-info.js';

/** Speaks 2026-07-28, which has no handshake and which only the SDK's v2 packages know. */
export function createServer2026(handlers: Handlers): McpServer {
  const mcp = new McpServer(SERVER_INFO, SERVER_OPTIONS);
  const { server } = mcp;
  // The two SDKs type a tool's JSON Schema differently.
  server.setRequestHandler(
    'tools/list',
    async () => (await handlers.listTools()) as ListToolsResult,
  );
  server.setRequestHandler('tools/call', ({ params }, { mcpReq: { signal, _meta, notify } }) =>
    handlers.callTool(params, callControl(signal, _meta?.progressToken, notify)),
  );
  server.setRequestHandler('resources/list', ({ params }) =>
    handlers.listResources(params?.cursor),
  );
  server.setRequestHandler('resources/templates/list', () => handlers.listTemplates());
  server.setRequestHandler('resources/read', ({ params }) => handlers.readResource(params.uri));
  server.setRequestHandler('completion/complete', ({ params }) => handlers.complete(params));
  return mcp;
}
