import { QueryRunnerAlreadyReleasedError, QueryRunnerProviderAlreadyReleasedError } from 'typeorm';
import { codeOf, messageOf } from './failure.js';

const OUT_OF_SPACE = /^(ENOSPC|EDQUOT|53100)$/;
const SYSTEM_OUTAGE =
  /^E(CONNREFUSED|CONNRESET|CONNABORTED|PIPE|TIMEDOUT|(HOST|NET)(UNREACH|DOWN)|IO|ROFS|NOTFOUND|AI_AGAIN)$/;
/** Connections, resources, an operator's stop, I/O, a failover, and a transaction timed out. */
const SQLSTATE_OUTAGE = /^(08...|53...|57...|58030|25006|25P0[34])$/;
/** The driver gives these no code. */
const LOST_CONNECTION =
  /Connection terminated|timeout exceeded when trying to connect|not queryable|error establishing an SSL/;

export function isOutOfSpace(error: unknown): boolean {
  return OUT_OF_SPACE.test(codeOf(error) ?? '');
}

/** Whether storage was out of reach, so that the same request may succeed later. */
export function isOutage(error: unknown): boolean {
  const code = codeOf(error) ?? '';
  return (
    SYSTEM_OUTAGE.test(code) ||
    SQLSTATE_OUTAGE.test(code) ||
    LOST_CONNECTION.test(messageOf(error)) ||
    couldNotConnect(error) ||
    // TypeORM releases a transaction's connection when it breaks between two statements.
    error instanceof QueryRunnerAlreadyReleasedError ||
    error instanceof QueryRunnerProviderAlreadyReleasedError
  );
}

/** Whatever the code: a stopped server removes its Unix socket, which gives `ENOENT`. */
function couldNotConnect(error: unknown): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.syscall === 'connect';
}
