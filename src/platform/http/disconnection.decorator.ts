import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { PentimentoError } from '../errors/pentimento.error.js';

/** A signal that aborts when the caller hangs up, and at the latest when the reply has been sent. */
export const Disconnection = createParamDecorator((_data: unknown, context: ExecutionContext) => {
  const controller = new AbortController();
  const { raw } = context.switchToHttp().getResponse<FastifyReply>();
  raw.once('close', () => {
    controller.abort(new PentimentoError('UNAVAILABLE', 'The caller hung up.'));
  });
  return controller.signal;
});
