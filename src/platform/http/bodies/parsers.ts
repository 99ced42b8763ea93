import { finished } from 'node:stream';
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

  await new Promise<void>((resolve, reject) => {
    const settle = (error?: PentimentoError): void => {
      raw.off('data', append);
      stopWatching();
      if (error) reject(error);
      else resolve();
    };
    const append = (chunk: Buffer): void => {
      if (length + chunk.length > body.length) settle(tooLarge(limit));
      else length += chunk.copy(body, length);
    };
    const stopWatching = finished(raw, (error) => {
      settle(error ? invalid('The body was cut short.') : undefined);
    });
    raw.on('data', append).resume();
  });
  return body.subarray(0, length);
}
