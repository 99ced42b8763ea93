import { freeBytes } from '../../platform/common/free-bytes.js';

const IDLE_MS = 1000;

/**
 * Lends buffers for a batch's files, and frees them once imports pause. V8 answers each new 24 MB
 * of buffers with a collection of the whole heap, which took a third of an import's processor time.
 */
export class BatchBuffers {
  private readonly spare: Buffer[] = [];
  private idleTimer?: NodeJS.Timeout;

  constructor(private readonly size: number) {}

  /** A batch that is too large for a buffer, or would leave most of it empty, gets none. */
  async use<Result>(bytes: number, work: (buffer?: Buffer) => Promise<Result>): Promise<Result> {
    if (bytes > this.size || bytes <= this.size / 2) return work();
    const buffer = this.spare.pop() ?? Buffer.allocUnsafeSlow(this.size);
    const result = await work(buffer);
    // Not after a failure, as a write may still be reading from it.
    this.spare.push(buffer);
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => {
      this.spare.splice(0).forEach(freeBytes);
    }, IDLE_MS).unref();
    return result;
  }
}
