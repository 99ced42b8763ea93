import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { parseInput } from '../../platform/input/parse-input.js';
import { Idempotent } from './recording.dto.js';

export const IDEMPOTENCY_HEADER = {
  name: 'Idempotency-Key',
  required: false,
  description: 'A retry with the same key returns the first result instead of making another.',
};

/** The `Idempotency-Key` header, under the same rules as the tool's `idempotencyKey`. */
export const IdempotencyKey = createParamDecorator((_data: unknown, context: ExecutionContext) => {
  const { headers } = context.switchToHttp().getRequest<FastifyRequest>();
  return parseInput(Idempotent, { idempotencyKey: headers['idempotency-key'] }).idempotencyKey;
});
