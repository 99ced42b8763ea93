import { createMcpHandler, isLegacyRequest } from '@modelcontextprotocol/server';
import type { Handlers } from '../protocol/handlers.js';
import { createServer2026 } from '../protocol/server-2026.js';
import { Endpoint2025 } from './endpoint-2025.js';

/** Hands each request to the SDK of its revision. */
export class Endpoint {
  private readonly endpoint2025 = new Endpoint2025();

  async answer(request: Request, parsedBody: unknown, handlers: Handlers): Promise<Response> {
    return (await isLegacyRequest(request, parsedBody))
      ? this.endpoint2025.answer(request, parsedBody, handlers)
      : createMcpHandler(() => createServer2026(handlers)).fetch(request, { parsedBody });
  }
}
