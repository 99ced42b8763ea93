export class ApiError extends Error {
  constructor(
    /** 0 when no answer came. */
    readonly status: number,
    message: string,
    readonly details?: Record<string, unknown>,
  ) {
    super(message);
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): error is ApiError =>
  error instanceof ApiError && statuses.includes(error.status);

/** Whether the service has said that the request itself is at fault, so that a retry is no use. */
export const isPermanentError = (error: unknown): boolean => hasStatus(error, 400, 404, 410);

/** Whether the service was out of reach or busy, so that waiting may be all it takes. */
export const isAway = (error: unknown): boolean => hasStatus(error, 0, 429, 502, 503, 504);
