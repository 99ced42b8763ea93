import type { ServerResponse } from 'node:http';
import { HttpStatus, Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Level } from 'pino';
import { callerOf } from '../auth/caller.js';
import { JsonLog } from './json-log.js';
import { Metrics } from './metrics.service.js';
import { REQUEST_ID_HEADER } from './request-id.js';

/** By nginx's convention, the status of a request whose caller left before the reply. */
const CALLER_LEFT = 499;
const POLLED_ROUTES = ['/healthz', '/readyz', '/metrics'];

/** Logs and times every request, by its route's template: a URL holds references and searches. */
@Injectable()
export class RequestObserver implements OnModuleInit {
  constructor(
    private readonly host: HttpAdapterHost<FastifyAdapter>,
    private readonly log: JsonLog,
    private readonly metrics: Metrics,
  ) {}

  onModuleInit(): void {
    // This hook runs before all others, so it also sees the requests that they refuse.
    this.host.httpAdapter.setOnRequestHook((request, reply, done) => {
      this.observe(request, reply);
      done();
    });
  }

  private observe(request: FastifyRequest, reply: FastifyReply): void {
    const startedAt = performance.now();
    const { id: requestId, method, ip } = request;
    const route = request.routeOptions.url ?? 'unmatched';
    // On the raw response, which is all that the MCP transport sends.
    reply.raw.setHeader(REQUEST_ID_HEADER, requestId);
    this.metrics.requestsInFlight.inc();

    reply.raw.on('close', () => {
      const elapsed = performance.now() - startedAt;
      const status = statusOf(reply.raw);
      this.metrics.requestsInFlight.dec();
      this.metrics.requestDuration.observe({ method, route, status }, elapsed / 1000);

      const { keyId } = callerOf(request);
      const ms = Math.round(elapsed * 10) / 10;
      const line = { requestId, method, route, status, code: reply.errorCode, ms, ip, keyId };
      this.log.lines[levelOf(route, status)](line, 'request');
    });
  }
}

/** A reply that broke off part way did not succeed, whatever its first line said. */
function statusOf({ headersSent, writableEnded, errored, statusCode }: ServerResponse): number {
  if (headersSent && writableEnded) return statusCode;
  return errored ? HttpStatus.INTERNAL_SERVER_ERROR : CALLER_LEFT;
}

function levelOf(route: string, status: number): Level {
  if (status >= 500) return 'error';
  return status < 400 && POLLED_ROUTES.includes(route) ? 'debug' : 'info';
}
