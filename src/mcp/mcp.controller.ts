import { Controller, Delete, Get, HttpStatus, Post, Query, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { IMAGE_MODES, type ImageMode } from '../comparison/image-mode.js';
import { CurrentCaller, type Caller } from '../platform/auth/caller.js';
import { ReadAccess } from '../platform/auth/access.decorators.js';
import { invalid } from '../platform/errors/pentimento.error.js';
import { MCP_PATH } from '../platform/http/api-path.js';
import { Disconnection } from '../platform/http/disconnection.decorator.js';
import { errorReply } from '../platform/http/reply.js';
import { ChoiceField } from '../platform/input/fields.js';
import type { HttpEndpoint } from './http-endpoint.js';
import { McpService } from './mcp.service.js';
import type { Handler } from './protocol/handler.js';

class McpQuery {
  @ChoiceField(IMAGE_MODES, { optional: true })
  images: ImageMode = 'full';
}

/** Stateless Streamable HTTP, so any replica can answer any request. */
@ApiExcludeController()
@Controller(MCP_PATH)
export class McpController {
  /** Loaded by the first request, because the SDKs are slow to load and many services never need them. */
  private endpoint?: Promise<HttpEndpoint>;

  constructor(private readonly mcp: McpService) {}

  @Post()
  @ReadAccess()
  async handle(
    @Query() { images }: McpQuery,
    @CurrentCaller() caller: Caller,
    @Req() request: FastifyRequest,
    @Disconnection() signal: AbortSignal,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const handler: Handler = (message, control) =>
      this.mcp.answer(message, { caller, images, ...control });
    const web = webRequest(request, signal);
    this.endpoint ??= import('./http-endpoint.js').then(({ HttpEndpoint }) => new HttpEndpoint());
    const endpoint = await this.endpoint;
    await reply.send(await endpoint.answer(web, request.body ?? null, handler));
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

/** The request as the SDKs take it, less the body that is already parsed. */
function webRequest(request: FastifyRequest, signal: AbortSignal): Request {
  const headers = Object.entries(request.headers).map(([name, value]) => [name, String(value)]);
  const web = new Request(new URL(request.url, 'http://localhost'), { method: 'POST', headers });
  // A signal given to the constructor is followed weakly, and is lost once the request is collected.
  return Object.defineProperty(web, 'signal', { value: signal });
}

/** 405 is how the protocol says that a server has no stream to open and no session to delete. */
function refuseMethod(reply: FastifyReply): void {
  const error = invalid('Send MCP messages here with POST.');
  void reply.status(HttpStatus.METHOD_NOT_ALLOWED).header('allow', 'POST').send(errorReply(error));
}
