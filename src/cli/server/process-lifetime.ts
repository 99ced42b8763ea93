import type { RunningService } from './running-service.js';

const GRACE_MS = 30_000;
/** Well below the time that another process takes to get from the lock to the database. */
const LOCK_CHECK_MS = 200;
/** On Windows they are Ctrl-C, Ctrl-Break and the closing of the console; it has no SIGTERM. */
const STOP_SIGNALS = ['SIGINT', 'SIGBREAK', 'SIGHUP', 'SIGTERM'];

export function stopAndExit(service: RunningService): void {
  setTimeout(() => process.exit(1), GRACE_MS);
  void service.stop().then(() => process.exit(0));
}

/** Ends this process on a signal, or when the data folder is taken from under it. */
export function superviseProcess(service: RunningService): void {
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      stopAndExit(service);
    });
  }
  setInterval(() => {
    if (!service.hasLostDataFolder()) return;
    console.error(
      'The data folder was moved or replaced, or its lock was removed, while it was open; start Pentimento again.',
    );
    // Exits without a shutdown, which would write into whatever replaced the folder. As after a
    // crash, nothing is lost.
    process.exit(1);
  }, LOCK_CHECK_MS).unref();
}
