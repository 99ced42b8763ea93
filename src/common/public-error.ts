import { randomUUID } from 'node:crypto';
import { Logger } from '@nestjs/common';
import { codeOf, messageOf } from './failure.js';
import { PentimentoError } from './pentimento.error.js';

const logger = new Logger('Errors');

/** System errors, and the SQLSTATE classes for connections, resources, shutdowns, I/O and failovers. */
const OUT_OF_SPACE = /^(ENOSPC|EDQUOT|53100)$/;
const OUTAGE =
  /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|EIO|EROFS|ENOTFOUND|EAI_AGAIN|08...|53...|57P0.|58030|25006)$/;
const LOST_CONNECTION =
  /Connection terminated|timeout exceeded when trying to connect|not queryable|runner already released/i;

/** What a caller may be told of any failure. The unexpected ones are logged, and stay private. */
export function toPublicError(error: unknown, errorId: string = randomUUID()): PentimentoError {
  if (error instanceof PentimentoError) return error;

  // Only the stack: a failed query also carries its parameters, which hold prompts.
  logger.error(`Failure ${errorId}`, error instanceof Error ? error.stack : messageOf(error));
  const code = codeOf(error) ?? '';
  if (OUT_OF_SPACE.test(code)) {
    return new PentimentoError('UNAVAILABLE', 'The disk is full; free some space and try again.');
  }
  if (OUTAGE.test(code) || LOST_CONNECTION.test(messageOf(error))) {
    return new PentimentoError('UNAVAILABLE', 'Storage is not answering; try again shortly.');
  }
  return new PentimentoError(
    'INTERNAL',
    `Something went wrong inside Pentimento; its log has the cause under ${errorId}.`,
    { errorId },
  );
}
