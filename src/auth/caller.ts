import type { Socket } from 'node:net';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

export interface Caller {
  /** It came over the data folder's socket, so it is the user who owns the folder. */
  isLocal: boolean;
  /** False for a read-only key. */
  canWrite: boolean;
}

const localSockets = new WeakSet<Socket>();

export function trustAsLocal(socket: Socket): void {
  localSockets.add(socket);
}

export function callerOf(request: FastifyRequest): Caller {
  return { isLocal: localSockets.has(request.raw.socket), canWrite: true };
}

export const CurrentCaller = createParamDecorator((_data: unknown, context: ExecutionContext) =>
  callerOf(context.switchToHttp().getRequest()),
);
