import { PentimentoError } from '../errors/pentimento.error.js';

interface Waiter {
  cost: number;
  admit(): void;
}

const busy = (): PentimentoError =>
  new PentimentoError('UNAVAILABLE', 'Too much work is waiting; try again shortly.');

/** Runs jobs in order while their summed cost fits. One that exceeds the capacity runs alone. */
export class Semaphore {
  private inUse = 0;
  private readonly waiting = new Set<Waiter>();

  constructor(
    private readonly capacity: number,
    private readonly maxWaiting: number,
  ) {}

  get hasQueue(): boolean {
    return this.waiting.size > 0;
  }

  /** `signal` ends the wait for a turn, but not work that has begun. */
  async run<Result>(
    cost: number,
    work: () => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    if (this.waiting.size >= this.maxWaiting) throw busy();
    await this.acquire(cost, signal);
    try {
      return await work();
    } finally {
      this.inUse -= cost;
      this.admitWhatFits();
    }
  }

  private acquire(cost: number, signal?: AbortSignal): Promise<void> {
    return new Promise((admit, refuse) => {
      const waiter = { cost, admit };
      this.waiting.add(waiter);
      this.admitWhatFits();
      signal?.addEventListener('abort', () => {
        if (!this.waiting.delete(waiter)) return;
        refuse(busy());
        this.admitWhatFits();
      });
    });
  }

  private admitWhatFits(): void {
    for (const next of this.waiting) {
      if (this.inUse > 0 && this.inUse + next.cost > this.capacity) return;
      this.waiting.delete(next);
      this.inUse += next.cost;
      next.admit();
    }
  }
}
