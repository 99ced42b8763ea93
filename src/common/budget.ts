import { PentimentoError } from './pentimento.error.js';

interface Claim {
  cost: number;
  admit(): void;
}

const busy = (): PentimentoError =>
  new PentimentoError('UNAVAILABLE', 'Too much work is waiting; try again shortly.');

/** Admits work in order while its summed cost fits. Work dearer than the whole runs alone. */
export class Budget {
  private spent = 0;
  private readonly waiting = new Set<Claim>();

  constructor(
    private readonly capacity: number,
    private readonly mostWaiting: number,
  ) {}

  get hasQueue(): boolean {
    return this.waiting.size > 0;
  }

  /** `giveUp` ends the wait for a turn, but not work that has begun. */
  async spend<Result>(
    cost: number,
    work: () => Promise<Result>,
    giveUp?: AbortSignal,
  ): Promise<Result> {
    if (this.waiting.size >= this.mostWaiting) throw busy();
    await this.awaitTurn(cost, giveUp);
    try {
      return await work();
    } finally {
      this.spent -= cost;
      this.admitWhatFits();
    }
  }

  private awaitTurn(cost: number, giveUp?: AbortSignal): Promise<void> {
    return new Promise((admit, refuse) => {
      const claim = { cost, admit };
      this.waiting.add(claim);
      this.admitWhatFits();
      giveUp?.addEventListener('abort', () => {
        if (!this.waiting.delete(claim)) return;
        refuse(busy());
        this.admitWhatFits();
      });
    });
  }

  private admitWhatFits(): void {
    for (const next of this.waiting) {
      if (this.spent > 0 && this.spent + next.cost > this.capacity) return;
      this.waiting.delete(next);
      this.spent += next.cost;
      next.admit();
    }
  }
}
