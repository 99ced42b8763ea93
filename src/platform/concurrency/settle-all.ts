/** `Promise.all`, except that it fails only once all the work has ended, so none runs on unseen. */
export async function settleAll<Result>(work: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
