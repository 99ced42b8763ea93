import type { SpanPair } from './prompt.js';

interface Chain<T> {
  last: T;
  weight: number;
  rest: Chain<T> | undefined;
}

/**
 * The pairs of greatest total weight that stand in the same order in both prompts. Two spans on
 * one side must be equal or apart. Takes O(n log n), by a Fenwick tree of the best chain so far.
 */
export function heaviestChain<T extends SpanPair>(
  pairs: readonly T[],
  weigh: (pair: T) => number,
): T[] {
  const sorted = pairs.toSorted((a, b) => a.from.start - b.from.start || b.to.start - a.to.start);
  if (sorted.every((pair, i) => pair.to.start > (sorted[i - 1]?.to.start ?? -1))) return sorted;

  const size = sorted.reduce((most, pair) => Math.max(most, pair.to.end), 0);
  const tree = new Array<Chain<T> | undefined>(size + 1);
  const bestUpTo = (position: number): Chain<T> | undefined => {
    let best: Chain<T> | undefined;
    for (let node = position; node > 0; node -= node & -node) best = heavier(best, tree[node]);
    return best;
  };
  for (const pair of sorted) {
    const rest = bestUpTo(pair.to.start);
    const chain = { last: pair, weight: (rest?.weight ?? 0) + weigh(pair), rest };
    for (let node = pair.to.end; node <= size; node += node & -node) {
      tree[node] = heavier(tree[node], chain);
    }
  }

  const chosen: T[] = [];
  for (let chain = bestUpTo(size); chain; chain = chain.rest) chosen.push(chain.last);
  return chosen.reverse();
}

function heavier<T>(a: Chain<T> | undefined, b: Chain<T> | undefined): Chain<T> | undefined {
  return !a || (b && b.weight > a.weight) ? b : a;
}
