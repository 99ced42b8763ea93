import { randomUUID } from 'node:crypto';
import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
} from '@nestjs/common';
import { isUUID } from 'class-validator';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { finalize, type Observable } from 'rxjs';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { ACTION_HEADER, MCP_CLIENT_HEADER, RUN_HEADER } from '../../platform/http/api-path.js';
import { ActionLog, type ActionScope } from './action-log.service.js';

const MAX_CONNECTION_LENGTH = 100;

/** Makes one action of a request's writes, or of those of all the requests that name one run. */
@Injectable()
export class ActionScopeInterceptor implements NestInterceptor {
  constructor(private readonly log: ActionLog) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const { method, headers } = context.switchToHttp().getRequest<FastifyRequest>();
    if (method === 'GET') return next.handle();

    const reply = context.switchToHttp().getResponse<FastifyReply>();
    const run = headers[RUN_HEADER]?.toString().toLowerCase();
    if (run !== undefined && !isUUID(run, 'loose')) {
      throw invalid('The header Pentimento-Run must be a UUID.');
    }
    const scope: ActionScope = {
      run: run ?? randomUUID(),
      isUnderWay: run !== undefined,
      connection: headers[MCP_CLIENT_HEADER]?.toString().slice(0, MAX_CONNECTION_LENGTH),
      onRecorded: (id) => void reply.header(ACTION_HEADER, id),
    };
    return this.log
      .within(scope, () => next.handle())
      .pipe(finalize(() => (scope.isClosed = true)));
  }
}
