import { access } from 'node:fs';

const NUDGE_MS = 1000;

/**
 * The C library can lose the signal that wakes Node's thread pool, as glibc 2.36 does on a busy
 * machine. The job then waits for the next one, and a start that is reading its modules has no next
 * one. So each of our processes gives the pool a small job every second.
 */
export function keepThreadPoolAwake(): NodeJS.Timeout {
  const nudge = (): void => {
    access(process.execPath, () => undefined);
  };
  return setInterval(nudge, NUDGE_MS).unref();
}
