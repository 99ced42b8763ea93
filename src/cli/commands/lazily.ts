/** An action that loads its work only when it runs. */
export function lazily<Work, Args extends unknown[]>(
  load: () => Promise<Work>,
  pick: (work: Work) => (...args: Args) => Promise<void>,
): (...args: Args) => Promise<void> {
  return async (...args) => pick(await load())(...args);
}
