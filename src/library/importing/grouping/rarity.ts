import type { Group } from './partition.js';

/** How surprising it is to have a term or a trait's value: its inverse document frequency. */
export type Rarity = (key: string) => number;

/** Past this, a large folder would make every coincidence look like proof. */
export const MAX_RARITY = 3.5;

/**
 * Counts groups, not pictures: a subject stays rare however often it is rendered, while boilerplate
 * shows itself by turning up in group after group.
 */
export function rarityAmong(groups: readonly Group[]): Rarity {
  const counts = countEach(
    groups.map((group) => group.flatMap(({ terms, traits }) => [...terms.keys(), ...traits])),
  );
  return (key) => Math.min(Math.log((groups.length + 1) / (counts.get(key) ?? 1)), MAX_RARITY);
}

/** How many of the lists hold each key. */
export function countEach<Key>(lists: Key[][]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const list of lists) {
    for (const key of new Set(list)) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}
