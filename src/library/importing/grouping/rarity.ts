/** How many of the items have each key. Keys are small whole numbers, and no item repeats one. */
export function countKeys<Item>(
  items: Iterable<Item>,
  keysOf: (item: Item) => Iterable<number>,
): number[] {
  const counts: number[] = [];
  for (const item of items) {
    for (const key of keysOf(item)) {
      while (counts.length <= key) counts.push(0);
      counts[key] = (counts[key] ?? 0) + 1;
    }
  }
  return counts;
}

/** Past this, a large folder would make every coincidence look like proof. */
export const MAX_RARITY = 3.5;

/** How surprising it is to have what `count` of `total` groups have: its inverse document frequency. */
export function rarity(count: number, total: number): number {
  return Math.min(Math.log((total + 1) / count), MAX_RARITY);
}
