/** A Commander action that imports its module only when it runs, which keeps start-up quick. */
export function lazyAction<Work, Args extends unknown[]>(
  load: () => Promise<Work>,
  pick: (work: Work) => (...args: Args) => Promise<void>,
): (...args: Args) => Promise<void> {
  return async (...args) => pick(await load())(...args);
}
