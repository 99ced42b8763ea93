import type { IncomingMessage } from 'node:http';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { Budget } from '../../common/budget.js';
import { sendError } from '../../common/http/error.filter.js';
import { declaredLength } from '../../common/http/unread-body.js';
import { PentimentoError } from '../../common/pentimento.error.js';
import {
  type Allowance,
  allowanceOf,
  checkArchiveType,
  SMALL_BODY_BYTES,
  tooLarge,
} from './allowance.js';

const BUDGET_BYTES = 128 * 1024 * 1024;
const MOST_WAITING = 100;
const PATIENCE_MS = 60_000;

const CHECK_MS = 10_000;
/** What an upload must bring between two checks to keep its turn while others wait. */
const LEAST_PROGRESS_BYTES = 1024 * 1024;
const MOST_SILENT_CHECKS = 6;

/** Makes large bodies take turns, before they are read, so that together they fit in memory. */
export function admitBodies(fastify: FastifyInstance): void {
  const budget = new Budget(BUDGET_BYTES, MOST_WAITING);

  async function admit(reply: FastifyReply, allowance: Allowance): Promise<void> {
    const { raw } = reply.request;
    const length = declaredLength(raw) ?? (await lengthIfSmall(raw)) ?? allowance.bytes;
    if (length > allowance.bytes) throw tooLarge(allowance);
    if (length <= SMALL_BODY_BYTES) return;
    await new Promise<void>((proceed, refuse) => {
      const takeTurn = (): Promise<void> => {
        proceed();
        return untilHandled(reply, allowance, budget);
      };
      budget.spend(length * allowance.copies, takeTurn, patienceOf(reply)).catch(refuse);
    });
  }

  fastify.addHook('preParsing', (request, reply, _payload, done) => {
    checkArchiveType(request);
    const isSmall = (declaredLength(request.raw) ?? Infinity) <= SMALL_BODY_BYTES;
    const allowance = isSmall || request.is404 ? undefined : allowanceOf(request);
    if (allowance)
      admit(reply, allowance).then(() => {
        done();
      }, done);
    else done();
  });
}

/** Runs out after a while, or when the caller hangs up, which frees its place in the queue. */
function patienceOf(reply: FastifyReply): AbortSignal {
  const patience = new AbortController();
  const timer = setTimeout(() => {
    patience.abort();
  }, PATIENCE_MS).unref();
  reply.raw.once('close', () => {
    clearTimeout(timer);
    patience.abort();
  });
  return patience.signal;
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

/** Resolves when a request no longer needs its turn, and ends one that abuses it. */
function untilHandled(reply: FastifyReply, allowance: Allowance, budget: Budget): Promise<void> {
  const { raw } = reply.request;
  const { socket } = raw;
  if (socket.destroyed) return Promise.resolve();
  const start = socket.bytesRead;
  let checked = start;
  let silentChecks = 0;

  function faultOfUpload(): PentimentoError | undefined {
    const progress = socket.bytesRead - checked;
    checked += progress;
    // A form in chunks is read to its end even past the limit. Twice leaves room for their framing.
    if (checked - start > 2 * allowance.bytes) return tooLarge(allowance);
    silentChecks = progress === 0 ? silentChecks + 1 : 0;
    const isInTheWay = progress < LEAST_PROGRESS_BYTES && budget.hasQueue;
    return isInTheWay || silentChecks >= MOST_SILENT_CHECKS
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
      const fault = raw.complete ? undefined : faultOfUpload();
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
