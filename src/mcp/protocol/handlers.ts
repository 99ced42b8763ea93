import type {
  CallToolRequestParams,
  CallToolResult,
  CompleteRequestParams,
  CompleteResult,
  ListResourcesResult,
  ListResourceTemplatesResult,
  ListToolsResult,
  ReadResourceResult,
} from '@modelcontextprotocol/sdk/types.js';
import type { CallControl } from './call-control.js';

/**
 * All that Pentimento answers, whatever the revision or transport. The service answers from its
 * tools and resources, and `pentimento mcp` by asking the service.
 */
export interface Handlers {
  listTools(): ListToolsResult | Promise<ListToolsResult>;
  callTool(call: ToolCall, control: CallControl): Promise<CallToolResult>;
  listResources(cursor: string | undefined): Promise<ListResourcesResult>;
  listTemplates(): ListResourceTemplatesResult;
  readResource(uri: string): Promise<ReadResourceResult>;
  complete(question: CompletionRequest): Promise<CompleteResult>;
}

export type ToolCall = Pick<CallToolRequestParams, 'name' | 'arguments'>;

export type CompletionRequest = Pick<CompleteRequestParams, 'ref' | 'argument' | 'context'>;
