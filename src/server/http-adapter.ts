import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyRequest } from 'fastify';
import { codeOf, messageOf } from '../common/failure.js';
import { ERROR_CATALOGUE } from '../common/http/error-catalogue.js';
import { sendError } from '../common/http/error.filter.js';
import { type JsonValue, parseJson } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import { PentimentoError } from '../common/pentimento.error.js';
import { errorReply } from '../common/reply.js';
import { decodeTextFile } from '../common/text-file.js';
import { MCP_PATH } from '../mcp/mcp.controller.js';

/** Fastify, set up so that even a request which it cannot parse gets our error reply. */
export function createHttpAdapter(): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: LIMITS.messageBytes,
    genReqId: () => randomUUID(),
    multipart: true,
    return503OnClosing: false,
    // Past its default of 100 the router says "no such route"; our validation says what is wrong.
    routerOptions: { maxParamLength: 16_384 },
    frameworkErrors: sendError,
    clientErrorHandler: refuseMalformedHttp,
  });

  const fastify = adapter.getInstance();
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('application/json', { parseAs: 'buffer' }, (request, body, done) => {
    try {
      done(null, body.length === 0 ? undefined : parseJsonBody(body as Buffer, request));
    } catch (error) {
      done(new PentimentoError('VALIDATION_FAILED', `The body is not JSON: ${messageOf(error)}.`));
    }
  });
  fastify.addContentTypeParser(
    /^(image\/|application\/octet-stream)/,
    { parseAs: 'buffer', bodyLimit: LIMITS.imageBytes },
    (_request, body, done) => {
      done(null, body);
    },
  );
  fastify.addHook('onRequest', (_request, reply, done) => {
    void reply.header('x-content-type-options', 'nosniff');
    done();
  });
  return adapter;
}

/** A body is often a saved file, so a byte order mark and UTF-16 are read. Nothing else is guessed. */
function parseJsonBody(body: Buffer, request: FastifyRequest): JsonValue {
  const isUtf16 = body.subarray(0, 4).includes(0);
  if (!isUtf16 && !isUtf8(body)) throw new Error('its text is not encoded as UTF-8');
  const text = decodeTextFile(body);
  // An MCP host has rounded a large number before we see it, so it must stay one to be refused.
  return request.routeOptions.url === MCP_PATH ? (JSON.parse(text) as JsonValue) : parseJson(text);
}

function refuseMalformedHttp(cause: Error, socket: Socket): void {
  if (!socket.writable || codeOf(cause) === 'ECONNRESET') {
    socket.destroy();
    return;
  }
  const error =
    codeOf(cause) === 'HPE_HEADER_OVERFLOW'
      ? new PentimentoError(
          'TOO_LARGE',
          `The URL and headers pass the limit of 16 KiB; a reference may have ${LIMITS.referenceCharacters} characters.`,
        )
      : new PentimentoError(
          'VALIDATION_FAILED',
          'The request is not valid HTTP; spaces and accents in a URL must be percent-encoded.',
        );
  const { status } = ERROR_CATALOGUE[error.code];
  const body = JSON.stringify(errorReply(error));
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}`,
    'Content-Type: application/json; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(body)}`,
    'Connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}
