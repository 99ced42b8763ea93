import type { IncomingMessage } from 'node:http';
import type { FastifyReply } from 'fastify';

const LINGER_MS = 15_000;

/** The length of a request's body, or `undefined` if it comes in chunks. */
export function declaredLength({ headers }: IncomingMessage): number | undefined {
  return headers['transfer-encoding'] ? undefined : Number(headers['content-length'] ?? 0);
}

/**
 * Many clients read nothing until they have sent everything, and closing on them shows as a broken
 * pipe instead of as our reply. So the rest of a refused body is read and dropped, for a while.
 */
export function discardUnreadBody(reply: FastifyReply): void {
  const { raw } = reply.request;
  if (raw.complete || raw.destroyed || declaredLength(raw) === 0) return;
  const { socket } = raw;
  void reply.header('connection', 'keep-alive');
  const timer = setTimeout(() => socket.destroy(), LINGER_MS).unref();
  raw.resume().once('end', () => {
    clearTimeout(timer);
    if (raw.headers.connection?.toLowerCase() === 'close') socket.end();
  });
}
