import { AsyncLocalStorage } from 'node:async_hooks';

export const DEFAULT_NAMESPACE = 'default';

export const NAMESPACE = {
  pattern: /^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$/,
  words: "1 to 128 letters, digits, '.', '_' or '-', starting with a letter or digit",
};

/**
 * The views hide other namespaces' rows whatever a query says. One that reads a whole namespace
 * adds this condition, so that it can use an index and need not pass over the others' rows.
 */
export const IN_NAMESPACE = 'namespace = current_namespace()';

/** The database fills the column in. An entity declares it only where it is part of a key. */
export const NAMESPACE_COLUMN = {
  collation: 'C',
  default: (): string => 'current_namespace()',
  select: false,
};

const current = new AsyncLocalStorage<string>();

export function currentNamespace(): string {
  return current.getStore() ?? DEFAULT_NAMESPACE;
}

/** Every query of `work` sees only this namespace. A transaction keeps the one in which it began. */
export function inNamespace<Result>(namespace: string, work: () => Result): Result {
  // A store slows every promise once it has been used, which a single library is spared.
  return namespace === currentNamespace() ? work() : current.run(namespace, work);
}
