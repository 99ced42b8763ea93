import { mapInSlices } from './in-slices.js';
import type { Group } from './partition.js';

/** How surprising it is to have a term or a trait's value: its inverse document frequency. */
export type Rarity = (key: string) => number;

/** The groups that a group is set against. */
export interface Folder {
  size: number;
  rarity: Rarity;
}

/** Past this, a large folder would make every coincidence look like proof. */
export const MAX_RARITY = 3.5;

/**
 * Counts groups, not pictures: a subject stays rare however often it is rendered, while boilerplate
 * shows itself by turning up in group after group.
 */
export async function folderOf(groups: readonly Group[]): Promise<Folder> {
  const counts = await countEach(groups, (group) =>
    group.flatMap(({ prompt, traits }) => [...prompt.terms.keys(), ...traits]),
  );
  const size = Math.max(groups.length, 1);
  const rarity: Rarity = (key) =>
    Math.min(Math.log((size + 1) / (counts.get(key) ?? 1)), MAX_RARITY);
  return { size, rarity };
}

/** How many of the items have each key. */
export async function countEach<Item, Key>(
  items: readonly Item[],
  keysOf: (item: Item) => Key[],
): Promise<Map<Key, number>> {
  const counts = new Map<Key, number>();
  await mapInSlices(items, (item) => {
    for (const key of new Set(keysOf(item))) counts.set(key, (counts.get(key) ?? 0) + 1);
  });
  return counts;
}
