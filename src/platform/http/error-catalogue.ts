import type { ErrorCode } from '../errors/pentimento.error.js';

/** Each error's HTTP status, and a sentence that shows it in the API documentation. */
export const ERROR_CATALOGUE: Record<ErrorCode, { status: number; example: string }> = {
  VALIDATION_FAILED: { status: 400, example: 'iterationIndex must be a whole number.' },
  SAME_ITERATION: { status: 400, example: 'Both indices are 2; choose two different iterations.' },
  INVALID_KEYWORD: { status: 400, example: "'newest' is not a keyword; use 'latest'." },
  UNAUTHENTICATED: { status: 401, example: "Send an API key as 'Authorization: Bearer <key>'." },
  FORBIDDEN: { status: 403, example: 'Pages from other origins may not call this service.' },
  SESSION_NOT_FOUND: { status: 404, example: "There is no session 'logo'." },
  INDEX_OUT_OF_BOUNDS: {
    status: 404,
    example: "Session 'demo' has iterations 0 to 5; 9 is out of bounds.",
  },
  EMPTY_SESSION: { status: 404, example: "Session 'logo' has no iterations yet." },
  NO_MATCH: { status: 404, example: "Nothing in session 'demo' matches 'dragon'." },
  NOT_FOUND: { status: 404, example: 'Iteration 3 has no image.' },
  CONFLICT: { status: 409, example: "Session 'demo' exists already." },
  ITERATION_ERASED: { status: 410, example: "Iteration 3 of session 'demo' was erased." },
  TOO_LARGE: { status: 413, example: 'The image is larger than the limit of 64 MiB.' },
  UNSUPPORTED_IMAGE: { status: 422, example: 'The PNG file is cut short or damaged.' },
  RATE_LIMITED: { status: 429, example: 'Too many requests; try again in 12 seconds.' },
  INTERNAL: { status: 500, example: 'Something went wrong inside Pentimento.' },
  UNAVAILABLE: { status: 503, example: 'Storage is not answering; try again shortly.' },
};
