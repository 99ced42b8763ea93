import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { Controller, Delete, Get, HttpStatus, Post, Query, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type Caller, CurrentCaller } from '../auth/caller.js';
import { ChoiceField } from '../common/input/fields.js';
import { PentimentoError } from '../common/pentimento.error.js';
import { errorReply } from '../common/reply.js';
import { Gateway } from './gateway.service.js';
import { IMAGES_MODES, type ImagesMode } from './images-mode.js';

export const MCP_PATH = '/mcp';

class McpQuery {
  @ChoiceField(IMAGES_MODES, { optional: true })
  images: ImagesMode = 'full';
}

/** Stateless Streamable HTTP, so any replica can answer any request. */
@ApiExcludeController()
@Controller(MCP_PATH)
export class McpController {
  constructor(private readonly gateway: Gateway) {}

  @Post()
  async handle(
    @Query() { images }: McpQuery,
    @CurrentCaller() caller: Caller,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const server = this.gateway.createServer({ caller, images });
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    reply.hijack().raw.once('close', () => void server.close());
    await transport.handleRequest(request.raw, reply.raw, request.body ?? null);
  }

  @Get()
  refuseStream(@Res() reply: FastifyReply): void {
    refuseMethod(reply);
  }

  @Delete()
  refuseSessionEnd(@Res() reply: FastifyReply): void {
    refuseMethod(reply);
  }
}

/** 405 is how the protocol says that a server has no stream to open and no session to end. */
function refuseMethod(reply: FastifyReply): void {
  const error = new PentimentoError('VALIDATION_FAILED', 'Send MCP messages here with POST.');
  void reply.status(HttpStatus.METHOD_NOT_ALLOWED).header('allow', 'POST').send(errorReply(error));
}
