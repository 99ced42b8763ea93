import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ClientRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { callControl, METHODS, type Handler, type McpRequest } from './handler.js';
import { SERVER_INFO, SERVER_OPTIONS } from './server-info.js';

/** Shared, because making one is most of the cost of making a server. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

const SCHEMAS = ClientRequestSchema.options.filter(({ shape }) =>
  METHODS.some((method) => method === shape.method.value),
);

/** Speaks the revisions that open with `initialize`: 2025-11-25 and those before it. */
export function createServer2025(handler: Handler): McpServer {
  const mcp = new McpServer(SERVER_INFO, { ...SERVER_OPTIONS, jsonSchemaValidator });
  const { server } = mcp;
  // The constructor turns `listChanged` on, and we send no such notifications.
  server.registerCapabilities(SERVER_OPTIONS.capabilities);
  for (const schema of SCHEMAS) {
    server.setRequestHandler(schema, (request, { signal, _meta, sendNotification }) =>
      handler(request as McpRequest, callControl(signal, _meta?.progressToken, sendNotification)),
    );
  }
  return mcp;
}
