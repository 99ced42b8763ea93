import { PentimentoError } from '../platform/errors/pentimento.error.js';
import type { Session } from './entities/session.entity.js';
import type { IterationPlace } from './iterations/iteration.js';

/** What looking an iteration up by its index can fail with. */
export const ITERATION_ERRORS = [
  'SESSION_NOT_FOUND',
  'INDEX_OUT_OF_BOUNDS',
  'ITERATION_ERASED',
] as const;

export function sessionNotFound(sessionId: string): PentimentoError {
  return new PentimentoError(
    'SESSION_NOT_FOUND',
    `There is no session '${sessionId}'; list the sessions to see their ids.`,
  );
}

export function emptySession({ id, iterationCount }: Session): PentimentoError {
  const state = iterationCount === 0 ? 'has no iterations yet' : 'has only erased iterations';
  return new PentimentoError('EMPTY_SESSION', `Session '${id}' ${state}; record one first.`);
}

export function indexOutOfBounds({ id, iterationCount }: Session, index: number): PentimentoError {
  const holds =
    ['no iterations yet', 'only iteration 0'][iterationCount] ??
    `iterations 0 to ${iterationCount - 1}`;
  return new PentimentoError(
    'INDEX_OUT_OF_BOUNDS',
    `Session '${id}' has ${holds}; ${index} is out of bounds.`,
    { iterationCount },
  );
}

export function iterationErased(
  { id }: Session,
  index: number,
  movedTo?: IterationPlace,
): PentimentoError {
  const fate = movedTo
    ? `was moved, and is now iteration ${movedTo.index} of session '${movedTo.sessionId}'`
    : 'was erased; choose another, or look for it in the trash';
  return new PentimentoError(
    'ITERATION_ERASED',
    `Iteration ${index} of session '${id}' ${fate}.`,
    movedTo && { movedTo },
  );
}

export function imageMissing({ id }: Pick<Session, 'id'>, index: number): PentimentoError {
  return new PentimentoError(
    'NOT_FOUND',
    `Iteration ${index} of session '${id}' was recorded without an image; attach one first.`,
  );
}
