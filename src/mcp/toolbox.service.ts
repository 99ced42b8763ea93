import {
  type CallToolRequestParams,
  type CallToolResult,
  ErrorCode,
  McpError,
  type Tool as ToolDefinition,
} from '@modelcontextprotocol/sdk/types.js';
import { Inject, Injectable } from '@nestjs/common';
import { parseInput } from '../common/input/parse-input.js';
import { toPublicError } from '../common/public-error.js';
import { errorResult } from './error-result.js';
import { successResult } from './success-result.js';
import { definitionOf } from './tool-definition.js';
import type { Tool, ToolContext } from './tool.js';

export const TOOL_INSTANCES = Symbol('tools');

@Injectable()
export class Toolbox {
  readonly definitions: ToolDefinition[];

  constructor(@Inject(TOOL_INSTANCES) private readonly tools: Tool[]) {
    this.definitions = tools.map(({ spec }) => definitionOf(spec));
  }

  /** A failure is a result with `isError`, which the model reads; only an unknown tool throws. */
  async call(params: CallToolRequestParams, context: ToolContext): Promise<CallToolResult> {
    const tool = this.tools.find(({ spec }) => spec.name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `There is no tool '${params.name}'.`);
    try {
      const outcome = await tool.call(parseInput(tool.spec.input, params.arguments), context);
      return await successResult(outcome, tool.spec.output !== undefined);
    } catch (error) {
      return errorResult(toPublicError(error));
    }
  }
}
