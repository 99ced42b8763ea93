import { Budget } from '../common/budget.js';

const AT_ONCE = 2;
const MOST_WAITING = 100;
const PATIENCE_MS = 60_000;

/** For work that holds whole images in memory, and that any number of callers may ask for. */
export class Turns {
  private readonly budget = new Budget(AT_ONCE, MOST_WAITING);

  take<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.budget.spend(1, work, AbortSignal.timeout(PATIENCE_MS));
  }
}
