import type {
  CallToolResult,
  Result,
  Tool as ToolDefinition,
} from '@modelcontextprotocol/sdk/types.js';
import { Inject, Injectable } from '@nestjs/common';
import type { Caller } from '../platform/auth/caller.js';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import { toPublicError } from '../platform/errors/public-error.js';
import { successReply } from '../platform/http/reply.js';
import { parseInput } from '../platform/input/parse-input.js';
import type { McpRequest, ToolCall } from './protocol/handler.js';
import { INVALID_PARAMS, RpcError } from './protocol/rpc.error.js';
import { ResourcesService } from './resources/resources.service.js';
import { TEMPLATES } from './resources/templates.js';
import { errorResult, successResult } from './results.js';
import { itemsThatFit } from './shorten.js';
import { definitionOf } from './tool-definition.js';
import type { Tool, ToolContext, ToolOutcome } from './tool.js';

export const TOOL_INSTANCES = Symbol('tools');

const SHORT_PAGE =
  'This page has fewer items than limit, to fit a chat; pass nextCursor as cursor for the rest.';

/** Answers MCP's requests from the tools and the resources. */
@Injectable()
export class McpService {
  private readonly definitions: Map<Tool, ToolDefinition>;

  constructor(
    @Inject(TOOL_INSTANCES) private readonly tools: Tool[],
    private readonly resources: ResourcesService,
  ) {
    this.definitions = new Map(tools.map((tool) => [tool, definitionOf(tool.spec)]));
  }

  async answer({ method, params }: McpRequest, context: ToolContext): Promise<Result> {
    switch (method) {
      case 'tools/list':
        return { tools: this.toolsFor(context.caller) };
      case 'tools/call':
        return this.callTool(params, context);
      case 'resources/list':
        return this.resources.list(params?.cursor).catch(throwRpcError);
      case 'resources/templates/list':
        return { resourceTemplates: Object.values(TEMPLATES) };
      case 'resources/read':
        return this.resources
          .read(params.uri)
          .catch((error: unknown) => throwRpcError(error, params.uri));
      case 'completion/complete':
        return this.resources.complete(params).catch(throwRpcError);
    }
  }

  private toolsFor(caller: Caller): ToolDefinition[] {
    return [...this.definitions].flatMap(([tool, definition]) =>
      tool.isListedFor?.(caller) === false ? [] : definition,
    );
  }

  /** A failure is a result with `isError`, which the model reads; an unknown tool throws. */
  private async callTool(params: ToolCall, context: ToolContext): Promise<CallToolResult> {
    const tool = this.tools.find(({ spec }) => spec.name === params.name);
    if (!tool) throw new RpcError(INVALID_PARAMS, `There is no tool '${params.name}'.`);
    if (!['reads', 'exports'].includes(tool.spec.effect) && !context.caller.canWrite) {
      const sentence = `This key is read-only, and ${params.name} changes the library; use a key that can write.`;
      return errorResult(new PentimentoError('FORBIDDEN', sentence));
    }
    try {
      const outcome = await callToFit(tool, parseInput(tool.spec.input, params.arguments), context);
      return await successResult(outcome, tool.spec.output !== undefined);
    } catch (error) {
      // A cancelled call gets no result, and is not logged as a failure.
      context.signal.throwIfAborted();
      return errorResult(toPublicError(error));
    }
  }
}

/** A page that is too long for a chat is asked for again with fewer items, so its cursor skips none. */
async function callToFit(tool: Tool, input: object, context: ToolContext): Promise<ToolOutcome> {
  const outcome = await tool.call(input, context);
  const { data, pageItems } = outcome;
  if (!pageItems) return outcome;
  const limit = itemsThatFit({ ...successReply(data), more: SHORT_PAGE }, pageItems);
  if (limit === pageItems.length) return outcome;
  return { ...(await callToFit(tool, { ...input, limit }, context)), more: SHORT_PAGE };
}

function throwRpcError(error: unknown, uri?: string): never {
  throw RpcError.from(toPublicError(error), uri);
}
