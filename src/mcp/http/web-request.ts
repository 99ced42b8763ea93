import type { FastifyReply, FastifyRequest } from 'fastify';

/** The request as the SDKs take it, less the body that is already parsed. It aborts with its reply. */
export function webRequest(request: FastifyRequest, reply: FastifyReply): Request {
  const headers = Object.entries(request.headers).map(([name, value]) => [name, String(value)]);
  const web = new Request(new URL(request.url, 'http://localhost'), { method: 'POST', headers });

  // A signal given to the constructor is followed weakly, and is lost once the request is collected.
  const ended = new AbortController();
  reply.raw.once('close', () => {
    ended.abort();
  });
  return Object.defineProperty(web, 'signal', { value: ended.signal });
}
