/** Bounds the work that any graph can cause, far above what a real one needs. */
export class StepBudget {
  constructor(private left: number) {}

  spend(steps = 1): void {
    this.left -= steps;
    if (this.left < 0) throw new RangeError('the node graph is too large to follow');
  }
}
