import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { Injectable } from '@nestjs/common';
import { SERVER_INFO, SERVER_OPTIONS } from './server-info.js';
import type { ToolContext } from './tool.js';
import { Toolbox } from './toolbox.service.js';

@Injectable()
export class Gateway {
  /** Shared, because making one is most of the cost of making a server. */
  private readonly jsonSchemaValidator = new AjvJsonSchemaValidator();

  constructor(private readonly toolbox: Toolbox) {}

  /** A server for one request, as nothing is kept between requests. */
  createServer(context: ToolContext): McpServer {
    const { jsonSchemaValidator, toolbox } = this;
    const mcp = new McpServer(SERVER_INFO, { ...SERVER_OPTIONS, jsonSchemaValidator });
    mcp.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: toolbox.definitions }));
    mcp.server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
      toolbox.call(params, context),
    );
    return mcp;
  }
}
