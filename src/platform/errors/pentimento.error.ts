export const ERROR_CODES = [
  'VALIDATION_FAILED',
  'SAME_ITERATION',
  'INVALID_KEYWORD',
  'UNAUTHENTICATED',
  'FORBIDDEN',
  'SESSION_NOT_FOUND',
  'INDEX_OUT_OF_BOUNDS',
  'EMPTY_SESSION',
  'NO_MATCH',
  'NOT_FOUND',
  'CONFLICT',
  'ITERATION_ERASED',
  'TOO_LARGE',
  'UNSUPPORTED_IMAGE',
  'RATE_LIMITED',
  'INTERNAL',
  'UNAVAILABLE',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** A failure to show the caller. Its message says what was wrong and what would work. */
export class PentimentoError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details?: Record<string, unknown>,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = 'PentimentoError';
  }
}

/** A refusal of what the caller gave. */
export function invalid(sentence: string, details?: Record<string, unknown>): PentimentoError {
  return new PentimentoError('VALIDATION_FAILED', sentence, details);
}

/** Whether the request itself was at fault, and not the storage or our own code. */
export function isRefusal(error: unknown): boolean {
  return error instanceof PentimentoError && error.code !== 'UNAVAILABLE';
}
