import { Catch, HttpStatus, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { messageOf } from '../errors/failure.js';
import { type ErrorCode, invalid, PentimentoError } from '../errors/pentimento.error.js';
import { toPublicError } from '../errors/public-error.js';
import { tooLarge } from './bodies/body-limit.js';
import { ERROR_CATALOGUE } from './error-catalogue.js';
import { errorReply } from './reply.js';
import { discardUnreadBody } from './unread-body.js';

declare module 'fastify' {
  interface FastifyReply {
    /** For the log, which must not hold the message, since that may quote the caller. */
    errorCode?: ErrorCode;
  }
}

const RETRY_AFTER_SECONDS = 2;

@Catch()
export class ErrorFilter implements ExceptionFilter {
  catch(exception: unknown, host: ArgumentsHost): void {
    const http = host.switchToHttp();
    sendError(exception, http.getRequest(), http.getResponse());
  }
}

export function sendError(exception: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const error = fromFramework(exception, request) ?? toPublicError(exception, request.id);
  if (reply.sent) return;
  if (reply.raw.headersSent) {
    // The reply has begun, so it is broken off, or the client would take it for complete.
    reply.raw.destroy();
    return;
  }
  reply.errorCode = error.code;
  if (error.code === 'UNAUTHENTICATED') void reply.header('www-authenticate', 'Bearer');
  if (error.code === 'RATE_LIMITED' || error.code === 'UNAVAILABLE') {
    void reply.header('retry-after', error.details?.retryAfterSeconds ?? RETRY_AFTER_SECONDS);
  }
  discardUnreadBody(reply);
  void reply
    .status(ERROR_CATALOGUE[error.code].status)
    .type('application/json; charset=utf-8')
    .send(errorReply(error));
}

/** Nest and Fastify refuse some requests before any of our code sees them. */
function fromFramework(exception: unknown, request: FastifyRequest): PentimentoError | undefined {
  const status = statusOf(exception);
  if (status === undefined || status >= HttpStatus.INTERNAL_SERVER_ERROR) return undefined;
  switch (status) {
    case HttpStatus.NOT_FOUND:
      return new PentimentoError(
        'NOT_FOUND',
        `There is no route ${request.method} ${request.url.replace(/\?.*/s, '')}; /docs lists them.`,
      );
    case HttpStatus.PAYLOAD_TOO_LARGE:
      return tooLarge();
    case HttpStatus.UNSUPPORTED_MEDIA_TYPE:
      return invalid(
        "The body's type is not one this route reads; send 'Content-Type: application/json', or for an image its own type (such as image/png) or a multipart form.",
      );
    default:
      return invalid(`The request cannot be read: ${messageOf(exception).slice(0, 200)}.`);
  }
}

function statusOf(exception: unknown): HttpStatus | undefined {
  // Nest's exceptions have `getStatus`, and Fastify's have `statusCode`.
  const thrown = exception as { getStatus?(): HttpStatus; statusCode?: HttpStatus } | undefined;
  return thrown?.getStatus?.() ?? thrown?.statusCode;
}
