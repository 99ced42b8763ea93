import { TimeSlice } from '../../../platform/concurrency/time-slice.js';

/** `map` for a whole folder, during which the service goes on answering. */
export async function mapInSlices<Item, Result>(
  items: readonly Item[],
  map: (item: Item, at: number) => Result,
): Promise<Result[]> {
  const slice = new TimeSlice();
  const results = [];
  for (const [at, item] of items.entries()) {
    results.push(map(item, at));
    await slice.yieldIfSpent();
  }
  return results;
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
