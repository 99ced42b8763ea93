import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Socket } from 'node:net';
import { PentimentoError } from '../errors/pentimento.error.js';

export interface Caller {
  /** It came over the data folder's socket, so it is the user who owns the folder. */
  isLocal: boolean;
  /** False for a read-only key. */
  canWrite: boolean;
  /** The id of the API key that was sent. It is safe to log. */
  keyId?: string;
  /** The namespace that its key is held to. */
  heldTo?: string;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the guard. */
    caller?: Caller;
  }
}

/** The `keyId` of `PENTIMENTO_API_KEY`. */
export const ENVIRONMENT_KEY_ID = 'env';

const LOCAL_USER: Caller = { isLocal: true, canWrite: true };
const UNIDENTIFIED: Caller = { isLocal: false, canWrite: false };

const localSockets = new WeakSet<Socket>();

export function trustAsLocal(socket: Socket): void {
  localSockets.add(socket);
}

export function callerOf(request: FastifyRequest): Caller {
  return request.caller ?? (localSockets.has(request.raw.socket) ? LOCAL_USER : UNIDENTIFIED);
}

/** `what` ends the sentence "…, so it cannot …". */
export function refuseHeldKey({ heldTo }: Pick<Caller, 'heldTo'>, what: string): void {
  if (heldTo === undefined) return;
  throw new PentimentoError('FORBIDDEN', `This key is held to a namespace, so it cannot ${what}.`);
}

export const CurrentCaller = createParamDecorator((_data: unknown, context: ExecutionContext) =>
  callerOf(context.switchToHttp().getRequest()),
);
