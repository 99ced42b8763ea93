import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Settings } from '../config/settings.js';
import { codeOf } from '../errors/failure.js';
import { invalid, PentimentoError } from '../errors/pentimento.error.js';
import { LIMITS } from '../limits.js';
import { REQUEST_ID_HEADER, requestIdOf } from '../observability/request-id.js';
import { admitBodies } from './bodies/admission.js';
import { parseBodies } from './bodies/parsers.js';
import { ERROR_CATALOGUE } from './error-catalogue.js';
import { sendError } from './error.filter.js';
import { errorReply } from './reply.js';

/** Fastify, set up so that even a request which it cannot parse gets our error reply. */
export function createHttpAdapter({ trustedProxies }: Settings): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: LIMITS.messageBytes,
    genReqId: requestIdOf,
    multipart: true,
    return503OnClosing: false,
    trustProxy: trustedProxies.length > 0 && [...trustedProxies],
    // Past its default of 100 the router says "no such route"; our validation says what is wrong.
    routerOptions: { maxParamLength: 16_384 },
    frameworkErrors: (error: Error, request: FastifyRequest, reply: FastifyReply) => {
      reply.raw.setHeader(REQUEST_ID_HEADER, request.id);
      sendError(error, request, reply);
    },
    clientErrorHandler: refuseMalformedHttp,
  });

  const fastify = adapter.getInstance();
  admitBodies(fastify);
  parseBodies(fastify);
  fastify.addHook('onRequest', (_request, reply, done) => {
    reply.raw.setHeader('x-content-type-options', 'nosniff');
    done();
  });
  return adapter;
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
      : invalid(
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
