/** Weights by whole-number key. Two flat arrays take a fraction of a `Map`'s memory and time. */
export class SparseVector {
  /** Ascending. */
  readonly keys: readonly number[];
  readonly weights: readonly number[];

  constructor(keys: Iterable<number>, weightOf: (key: number) => number) {
    this.keys = [...Int32Array.from(keys).sort()];
    this.weights = this.keys.map(weightOf);
  }

  get(key: number): number {
    return this.weights[this.keys.indexOf(key)] ?? 0;
  }

  forEachShared(
    other: SparseVector,
    visit: (key: number, own: number, others: number) => void,
  ): void {
    for (let i = 0, j = 0; i < this.keys.length && j < other.keys.length;) {
      const key = this.keys[i] ?? 0;
      const difference = key - (other.keys[j] ?? 0);
      if (difference === 0) visit(key, this.weights[i] ?? 0, other.weights[j] ?? 0);
      if (difference <= 0) i++;
      if (difference >= 0) j++;
    }
  }
}

/** Gives each different text a number, counting from 0. */
export class Numbering {
  private readonly numbers = new Map<string, number>();

  of(text: string): number {
    const number = this.numbers.get(text) ?? this.numbers.size;
    this.numbers.set(text, number);
    return number;
  }
}
