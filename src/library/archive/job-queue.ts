import { Semaphore } from '../../platform/common/semaphore.js';

const CONCURRENCY = 2;
const MAX_WAITING = 100;
const QUEUE_TIMEOUT_MS = 60_000;

/** For work that holds whole images in memory, and that any number of callers may ask for. */
export class JobQueue {
  private readonly semaphore = new Semaphore(CONCURRENCY, MAX_WAITING);

  run<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.semaphore.run(1, work, AbortSignal.timeout(QUEUE_TIMEOUT_MS));
  }
}
