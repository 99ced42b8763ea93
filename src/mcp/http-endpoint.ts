import { randomUUID } from 'node:crypto';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import {
  CancelledNotificationSchema,
  isJSONRPCRequest,
  type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import { createMcpHandler, isLegacyRequest } from '@modelcontextprotocol/server';
import { HttpStatus } from '@nestjs/common';
import { MCP_CLIENT_HEADER } from '../platform/http/api-path.js';
import { currentNamespace } from '../platform/namespaces/namespace.js';
import type { Handler } from './protocol/handler.js';
import { createServer2025 } from './protocol/server-2025.js';
import { createServer2026 } from './protocol/server-2026.js';

/** Answers each request with a new server, from the SDK that speaks its revision. */
export class HttpEndpoint {
  private readonly cancellers = new Map<string, () => void>();

  /** `request.signal` must abort once the response has ended, however it ends. */
  async answer(request: Request, parsedBody: unknown, handler: Handler): Promise<Response> {
    return (await isLegacyRequest(request, parsedBody))
      ? this.answer2025(request, parsedBody, handler)
      : createMcpHandler(() => createServer2026(handler)).fetch(request, { parsedBody });
  }

  /**
   * Clients up to 2025-11-25 cancel a call in a second request, which names it by an id that every
   * client counts from 0. So `initialize` hands out a session id, which only tells one client's
   * calls from another's: it is neither stored nor required, and any replica can answer.
   */
  private async answer2025(request: Request, body: unknown, handler: Handler): Promise<Response> {
    const message = isJSONRPCRequest(body) ? body : undefined;
    if (!message) this.cancelIfAsked(request, body);

    const mcp = createServer2025(handler);
    const transport = new WebStandardStreamableHTTPServerTransport({
      enableJsonResponse: message?.params?._meta?.progressToken === undefined,
    });
    const closed = new Promise<undefined>((resolve) => {
      mcp.server.onclose = () => {
        resolve(undefined);
      };
    });
    await mcp.connect(transport);

    // Closing the server aborts its call and ends its stream.
    const close = (): void => void mcp.close();
    const key = callKey(request, message?.id);
    if (key) this.cancellers.set(key, close);
    request.signal.addEventListener('abort', () => {
      if (key && this.cancellers.get(key) === close) this.cancellers.delete(key);
      close();
    });

    const answered = transport.handleRequest(request, { parsedBody: body });
    const response = await Promise.race([answered, closed]);
    if (message?.method === 'initialize') response?.headers.set(MCP_CLIENT_HEADER, randomUUID());
    // A cancelled call gets no answer, but its HTTP request must end.
    return response ?? new Response(null, { status: HttpStatus.ACCEPTED });
  }

  private cancelIfAsked(request: Request, body: unknown): void {
    const { data } = CancelledNotificationSchema.safeParse(body);
    const key = callKey(request, data?.params.requestId);
    if (key) this.cancellers.get(key)?.();
  }
}

function callKey({ headers }: Request, id: RequestId | undefined): string | undefined {
  const client = headers.get(MCP_CLIENT_HEADER);
  return client && id !== undefined ? JSON.stringify([currentNamespace(), client, id]) : undefined;
}
