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
    private readonly patienceMs?: number,
  ) {}

  get hasQueue(): boolean {
    return this.waiting.size > 0;
  }

  async spend<Result>(cost: number, work: () => Promise<Result>): Promise<Result> {
    if (this.waiting.size >= this.mostWaiting) throw busy();
    await this.awaitTurn(cost);
    try {
      return await work();
    } finally {
      this.spent -= cost;
      this.admitWhatFits();
    }
  }

  private awaitTurn(cost: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    return new Promise<void>((admit, refuse) => {
      const claim = { cost, admit };
      this.waiting.add(claim);
      this.admitWhatFits();
      if (this.patienceMs === undefined || !this.waiting.has(claim)) return;
      timer = setTimeout(() => {
        this.waiting.delete(claim);
        refuse(busy());
        this.admitWhatFits();
      }, this.patienceMs);
    }).finally(() => {
      clearTimeout(timer);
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
