const NONE = -1;

/** The parents of a session's iterations. An erased one is passed over, as if it had never been. */
export class Tree {
  private readonly parents: Int32Array;
  private readonly erased: Uint8Array;

  /** Any iteration that is not among the exceptions is a child of the one before. */
  constructor(
    count: number,
    exceptions: { index: number; parentIndex: number; erased: boolean }[],
  ) {
    const [parents, erased] = [new Int32Array(count), new Uint8Array(count)];
    for (let index = 0; index < count; index++) parents[index] = index - 1;
    for (const exception of exceptions) {
      parents[exception.index] = exception.parentIndex;
      erased[exception.index] = Number(exception.erased);
    }
    for (let index = 0; index < count; index++) {
      const parent = parents[index] ?? NONE;
      if (parent !== NONE && erased[parent]) parents[index] = parents[parent] ?? NONE;
    }
    [this.parents, this.erased] = [parents, erased];
  }

  /** The ancestor so many steps back, or the descendant so many on, by the oldest child of each. */
  walk(index: number, steps: number): number | undefined {
    let at = index;
    for (let left = Math.abs(steps); left > 0 && at !== NONE; left--) {
      at = steps < 0 ? (this.parents[at] ?? NONE) : this.firstChild(at);
    }
    return at === NONE ? undefined : at;
  }

  /** The indices that are not erased, oldest first. */
  live(): number[] {
    return [...this.erased.keys()].filter((index) => !this.erased[index]);
  }

  private firstChild(index: number): number {
    let child = index;
    do child = this.parents.indexOf(index, child + 1);
    while (child !== NONE && this.erased[child]);
    return child;
  }
}
