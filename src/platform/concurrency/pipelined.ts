/**
 * Runs `work` on two items at a time, and yields the results in order. `work` is given the promise
 * of the item before, to await ahead of any step that must keep that order. However the loop ends,
 * no work is still running afterwards.
 */
export async function* pipelined<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item, previous?: Promise<Result>) => Promise<Result>,
): AsyncGenerator<Result> {
  let latest: Promise<Result> | undefined;
  try {
    for (const item of items) {
      const previous = latest;
      latest = work(item, previous);
      // It may fail before its turn to be awaited, which must not count as unhandled.
      latest.catch(() => undefined);
      if (previous) yield await previous;
    }
    if (latest) yield await latest;
  } finally {
    await latest?.catch(() => undefined);
  }
}
