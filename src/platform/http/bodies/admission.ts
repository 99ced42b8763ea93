import type { FastifyInstance, FastifyReply } from 'fastify';
import type { IncomingMessage } from 'node:http';
import { Semaphore } from '../../concurrency/semaphore.js';
import { PentimentoError } from '../../errors/pentimento.error.js';
import { sendError } from '../error.filter.js';
import { declaredLength } from '../unread-body.js';
import {
  bodyLimitOf,
  checkArchiveType,
  SMALL_BODY_BYTES,
  tooLarge,
  type BodyLimit,
} from './body-limit.js';

const BUDGET_BYTES = 128 * 1024 * 1024;
const MAX_WAITING = 100;
const QUEUE_TIMEOUT_MS = 60_000;

const CHECK_MS = 10_000;
/** The bytes that an upload must send between two checks to keep its permit while others wait. */
const MIN_PROGRESS_BYTES = 1024 * 1024;
const MAX_SILENT_CHECKS = 6;

/** Queues large request bodies before they are read, so that together they fit in memory. */
export function admitBodies(fastify: FastifyInstance): void {
  const semaphore = new Semaphore(BUDGET_BYTES, MAX_WAITING);

  async function admit(reply: FastifyReply, limit: BodyLimit): Promise<void> {
    const { raw } = reply.request;
    const length = declaredLength(raw) ?? (await lengthIfSmall(raw)) ?? limit.bytes;
    if (length > limit.bytes) throw tooLarge(limit);
    if (length <= SMALL_BODY_BYTES) return;
    await new Promise<void>((proceed, refuse) => {
      const holdPermit = (): Promise<void> => {
        proceed();
        return untilHandled(reply, limit, semaphore);
      };
      semaphore.run(length * limit.copies, holdPermit, queueSignalOf(reply)).catch(refuse);
    });
  }

  fastify.addHook('preParsing', (request, reply, _payload, done) => {
    checkArchiveType(request);
    const isSmall = (declaredLength(request.raw) ?? Infinity) <= SMALL_BODY_BYTES;
    const limit = isSmall || request.is404 ? undefined : bodyLimitOf(request);
    if (limit)
      admit(reply, limit).then(() => {
        done();
      }, done);
    else done();
  });
}

/** Aborts after the queue's timeout, or when the caller hangs up, which frees its place. */
function queueSignalOf(reply: FastifyReply): AbortSignal {
  const controller = new AbortController();
  const timer = setTimeout(() => {
    controller.abort();
  }, QUEUE_TIMEOUT_MS).unref();
  reply.raw.once('close', () => {
    clearTimeout(timer);
    controller.abort();
  });
  return controller.signal;
}

/** Reads the start of a chunked body and puts it back. Only a small one ends within that. */
function lengthIfSmall(raw: IncomingMessage): Promise<number | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let length = 0;
    const look = (): void => {
      const chunk = raw.read() as Buffer | null;
      if (chunk) chunks.push(chunk);
      length += chunk?.length ?? 0;
      if (!raw.complete && !raw.destroyed && length <= SMALL_BODY_BYTES) return;
      raw.off('readable', look).off('close', look);
      if (length > 0) raw.unshift(Buffer.concat(chunks));
      resolve(length <= SMALL_BODY_BYTES ? length : undefined);
    };
    raw.on('readable', look).on('close', look);
  });
}

/**
 * Resolves when the request's permit can be released. Aborts an upload that is too slow or too
 * large.
 */
function untilHandled(reply: FastifyReply, limit: BodyLimit, semaphore: Semaphore): Promise<void> {
  const { raw } = reply.request;
  const { socket } = raw;
  if (socket.destroyed) return Promise.resolve();
  const start = socket.bytesRead;
  let checked = start;
  let silentChecks = 0;

  function uploadError(): PentimentoError | undefined {
    const progress = socket.bytesRead - checked;
    checked += progress;
    // A form in chunks is read to its end even past the limit. Twice leaves room for their framing.
    if (checked - start > 2 * limit.bytes) return tooLarge(limit);
    silentChecks = progress === 0 ? silentChecks + 1 : 0;
    const isBlockingOthers = progress < MIN_PROGRESS_BYTES && semaphore.hasQueue;
    return isBlockingOthers || silentChecks >= MAX_SILENT_CHECKS
      ? new PentimentoError('UNAVAILABLE', 'The upload was too slow to keep its turn; try again.')
      : undefined;
  }

  return new Promise((resolve) => {
    const release = (): void => {
      clearInterval(timer);
      resolve();
    };
    const timer = setInterval(() => {
      if (reply.raw.writableEnded || socket.destroyed) release();
      const fault = raw.complete ? undefined : uploadError();
      if (!fault) return;
      sendError(fault, reply.request, reply);
      // At once, as a parser that is still reading holds on to all that it has read.
      socket.destroySoon();
    }, CHECK_MS);
    reply.raw.once('close', () => {
      // A caller that hangs up after its last byte leaves the work running, until the next check.
      if (reply.raw.writableEnded || !raw.complete) release();
    });
  });
}
