import { randomUUID } from 'node:crypto';
import { Logger } from '@nestjs/common';
import { isAccessDenied, messageOf } from './failure.js';
import { isOutage, isOutOfSpace } from './outage.js';
import { PentimentoError } from './pentimento.error.js';

const logger = new Logger('Errors');

/** What a caller may be told of any failure. The unexpected ones are logged, and stay private. */
export function toPublicError(error: unknown, errorId: string = randomUUID()): PentimentoError {
  if (error instanceof PentimentoError) return error;

  // Only the stack: a failed query also carries its parameters, which hold prompts.
  logger.error(`Failure ${errorId}`, error instanceof Error ? error.stack : messageOf(error));
  if (isOutOfSpace(error)) {
    return new PentimentoError('UNAVAILABLE', 'The disk is full; free some space and try again.');
  }
  if (isAccessDenied(error)) {
    return new PentimentoError(
      'UNAVAILABLE',
      'Part of the data folder is read-only or locked; make all of it writable and try again.',
    );
  }
  if (isOutage(error)) {
    return new PentimentoError('UNAVAILABLE', 'Storage is not answering; try again shortly.');
  }
  return new PentimentoError(
    'INTERNAL',
    `Something went wrong inside Pentimento; its log has the cause under ${errorId}.`,
    { errorId },
  );
}
