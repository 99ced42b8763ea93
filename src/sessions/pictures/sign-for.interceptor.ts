import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Observable } from 'rxjs';
import { callerOf } from '../../platform/auth/caller.js';
import { IntegerField } from '../../platform/input/fields.js';
import { parseInput } from '../../platform/input/parse-input.js';
import { LIMITS } from '../../platform/limits.js';
import { SignedLinks } from './signed-links.service.js';

type SigningRequest = FastifyRequest<{ Querystring: { signFor?: unknown } }>;

class SigningQuery {
  @IntegerField({ minimum: 1, maximum: LIMITS.signedSeconds })
  signFor!: number;
}

/** Takes `signFor` out of any call's query, and has the links of its reply signed. */
@Injectable()
export class SignForInterceptor implements NestInterceptor {
  constructor(private readonly links: SignedLinks) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = context.switchToHttp().getRequest<SigningRequest>();
    if (request.query.signFor === undefined) return next.handle();

    const { signFor, ...others } = request.query;
    request.query = others;
    const seconds = parseInput(SigningQuery, { signFor }).signFor;
    return this.links.signing(callerOf(request), seconds, () => next.handle());
  }
}
