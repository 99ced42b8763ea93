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
