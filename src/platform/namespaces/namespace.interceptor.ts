import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Observable } from 'rxjs';
import { callerOf } from '../auth/caller.js';
import { invalid, PentimentoError } from '../errors/pentimento.error.js';
import { NAMESPACE_HEADER } from '../http/api-path.js';
import { DEFAULT_NAMESPACE, inNamespace, NAMESPACE } from './namespace.js';

/** Runs every request in the namespace that its key is held to, or that its header names. */
@Injectable()
export class NamespaceInterceptor implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    return inNamespace(namespaceOf(context.switchToHttp().getRequest()), () => next.handle());
  }
}

function namespaceOf(request: FastifyRequest): string {
  const { heldTo } = callerOf(request);
  const named = request.headers[NAMESPACE_HEADER]?.toString();
  if (named === undefined) return heldTo ?? DEFAULT_NAMESPACE;
  // An empty header is refused too: a user whose name got lost must not land in `default`.
  if (!NAMESPACE.pattern.test(named)) {
    throw invalid(`The header Pentimento-Namespace must be ${NAMESPACE.words}.`);
  }
  if (heldTo !== undefined && named !== heldTo) {
    throw new PentimentoError('FORBIDDEN', `This key is held to the namespace '${heldTo}'.`);
  }
  return named;
}
