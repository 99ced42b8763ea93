let last: Promise<unknown> = Promise.resolve();

/** Runs changes one after another, so that keys pressed faster than the service answers keep their order. */
export function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = last.then(task);
  last = result.catch(() => undefined);
  return result;
}
