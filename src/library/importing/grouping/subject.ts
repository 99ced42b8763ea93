import { similarity } from '../../../resolution/meaning/similarity.js';
import type { Meanings } from './meanings.js';
import type { Group } from './partition.js';
import type { Rarity } from './rarity.js';

/** Keeps the cost of a comparison the same however large a group grows. */
const MAX_TERMS = 32;

/** What a group's prompts are about, set against the other groups of the folder. */
export class Subject {
  /** A TF-IDF vector of length 1, heaviest first. */
  readonly terms: Map<string, number>;
  /** The weighted sum of its terms' meanings, also of length 1. */
  private readonly meaning?: Float32Array;

  constructor(group: Group, rarity: Rarity, meanings: Meanings) {
    // Over different prompts, so that a batch of eight counts once.
    const squares = new Map<string, number>();
    for (const terms of new Set(group.map((entry) => entry.terms))) {
      for (const [term, weight] of terms) squares.set(term, (squares.get(term) ?? 0) + weight ** 2);
    }
    const heaviest = [...squares]
      .map(([term, square]) => [term, Math.sqrt(square) * rarity(term)] as const)
      .sort((a, b) => b[1] - a[1])
      .slice(0, MAX_TERMS);
    const length = Math.hypot(...heaviest.map(([, weight]) => weight));
    this.terms = new Map(heaviest.map(([term, weight]) => [term, weight / length]));
    this.meaning = sumOf(this.terms, meanings);
  }

  /** A cosine: 1 for the same words, and 0 for none in common. */
  sharedWords(other: Subject): number {
    let sum = 0;
    for (const [term, weight] of this.terms) sum += weight * (other.terms.get(term) ?? 0);
    return sum;
  }

  sharedMeaning({ meaning }: Subject): number {
    return meaning && this.meaning ? similarity(this.meaning, meaning) : 0;
  }
}

function sumOf(weights: Map<string, number>, meanings: Meanings): Float32Array | undefined {
  let sum: Float32Array | undefined;
  for (const [term, weight] of weights) {
    const vector = meanings.get(term);
    if (!vector) continue;
    sum ??= new Float32Array(vector.length);
    for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + weight * (vector[at] ?? 0);
  }
  const length = sum ? Math.sqrt(similarity(sum, sum)) : 0;
  return sum?.map((value) => value / (length || 1));
}
