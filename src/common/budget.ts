import { PentimentoError } from './pentimento.error.js';

interface Claim {
  cost: number;
  admit(): void;
}

/** Admits work in order while its summed cost fits. Work dearer than the whole runs alone. */
export class Budget {
  private spent = 0;
  private readonly waiting: Claim[] = [];

  constructor(
    private readonly capacity: number,
    private readonly mostWaiting: number,
  ) {}

  async spend<Result>(cost: number, work: () => Promise<Result>): Promise<Result> {
    if (this.waiting.length >= this.mostWaiting) {
      throw new PentimentoError('UNAVAILABLE', 'Too much work is waiting; try again shortly.');
    }
    await new Promise<void>((admit) => {
      this.waiting.push({ cost, admit });
      this.admitWhatFits();
    });
    try {
      return await work();
    } finally {
      this.spent -= cost;
      this.admitWhatFits();
    }
  }

  private admitWhatFits(): void {
    for (let next = this.waiting[0]; next; next = this.waiting[0]) {
      if (this.spent > 0 && this.spent + next.cost > this.capacity) return;
      this.waiting.shift();
      this.spent += next.cost;
      next.admit();
    }
  }
}
