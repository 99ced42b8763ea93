import { setImmediate } from 'node:timers/promises';

const SLICE_MILLISECONDS = 3;

/** For a long loop on the main thread: other requests get a turn every few milliseconds. */
export class TimeSlice {
  private start = performance.now();

  async yieldIfSpent(): Promise<void> {
    if (performance.now() - this.start < SLICE_MILLISECONDS) return;
    await setImmediate();
    this.start = performance.now();
  }
}
