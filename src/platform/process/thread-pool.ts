import { access } from 'node:fs';

const NUDGE_MS = 1000;

/**
 * glibc can lose the signal that wakes Node's thread pool (its bug 25847), and a start under glibc
 * 2.36 has hung that way: a job waits until the next one arrives, and while modules load there is no
 * next one. So each of our processes gives the pool a small job every second.
 */
export function keepThreadPoolAwake(): NodeJS.Timeout {
  const nudge = (): void => {
    access(process.execPath, () => undefined);
  };
  return setInterval(nudge, NUDGE_MS).unref();
}
