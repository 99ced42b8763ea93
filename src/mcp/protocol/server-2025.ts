import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import {
  CallToolRequestSchema,
  CompleteRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { callControl } from './call-control.js';
import type { Handlers } from './handlers.js';
import { SERVER_INFO, SERVER_OPTIONS } from './server-info.js';

/** Shared, because making one is most of the cost of making a server. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

/** Speaks the revisions that open with `initialize`: 2025-11-25 and those before it. */
export function createServer2025(handlers: Handlers): McpServer {
  const mcp = new McpServer(SERVER_INFO, { ...SERVER_OPTIONS, jsonSchemaValidator });
  const { server } = mcp;
  // The constructor turns `listChanged` on, and we send no such notifications.
  server.registerCapabilities(SERVER_OPTIONS.capabilities);
  server.setRequestHandler(ListToolsRequestSchema, () => handlers.listTools());
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) =>
    handlers.callTool(params, callControl(signal, params._meta?.progressToken, sendNotification)),
  );
  server.setRequestHandler(ListResourcesRequestSchema, ({ params }) =>
    handlers.listResources(params?.cursor),
  );
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => handlers.listTemplates());
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }) =>
    handlers.readResource(params.uri),
  );
  server.setRequestHandler(CompleteRequestSchema, ({ params }) => handlers.complete(params));
  return mcp;
}
