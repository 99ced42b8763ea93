/** The `code` that Node and the Postgres driver put on their errors, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

export function messageOf(error: unknown): string {
  // A refused connection to a name with several addresses is an AggregateError with no message.
  if (error instanceof AggregateError && error.message === '') return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** Whether the system refused access to a file, as to a read-only one. */
export function isAccessDenied(error: unknown): boolean {
  const isAboutFile = (error as NodeJS.ErrnoException | null | undefined)?.path !== undefined;
  return isAboutFile && /^E(ACCES|PERM|ROFS)$/.test(codeOf(error) ?? '');
}

/** For `.catch()`: a file that is not there gives `undefined`, and any other error is rethrown. */
export function unlessMissing(error: unknown): undefined {
  if (codeOf(error) === 'ENOENT') return undefined;
  throw error;
}
