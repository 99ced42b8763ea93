import type { FastifyInstance, FastifyRequest } from 'fastify';
import { invalid, PentimentoError } from '../../errors/pentimento.error.js';
import { parseJson } from '../../text/json.js';
import { MCP_PATH } from '../api-path.js';
import { declaredLength } from '../unread-body.js';
import { bodyLimitOf, IMAGE_TYPE, tooLarge } from './body-limit.js';
import { parseJsonBody } from './json-body.js';

export function parseBodies(fastify: FastifyInstance): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser(IMAGE_TYPE, async (request: FastifyRequest) => readBody(request));
  fastify.addContentTypeParser('application/json', async (request: FastifyRequest) => {
    const body = await readBody(request);
    // An MCP host has already rounded any huge number. It stays a number, so that it is refused.
    const parse = request.routeOptions.url === MCP_PATH ? JSON.parse : parseJson;
    return body?.length ? parseJsonBody(body, parse) : undefined;
  });
}

/** Into one buffer: Fastify's own reader keeps every chunk, and then a copy of them all. */
async function readBody(request: FastifyRequest): Promise<Buffer | undefined> {
  const limit = bodyLimitOf(request);
  if (!limit || request.is404) return undefined;
  const { raw } = request;
  const capacity = declaredLength(raw) ?? (raw.complete ? raw.readableLength : limit.bytes);
  const body = Buffer.allocUnsafe(Math.min(capacity, limit.bytes));
  let length = 0;
  try {
    // The rest of a refused body must still be read, or its sender would not get our reply.
    for await (const chunk of raw.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      if (length + chunk.length > body.length) throw tooLarge(limit);
      length += chunk.copy(body, length);
    }
  } catch (error) {
    throw error instanceof PentimentoError ? error : invalid('The body was cut short.');
  }
  return body.subarray(0, length);
}
