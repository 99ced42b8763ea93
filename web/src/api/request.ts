import { API } from '../../../src/platform/http/api-path.js';
import { apiKey, keyEvents } from './api-key.js';
import type { Reply } from './types.js';

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly details?: Record<string, unknown>,
  ) {
    super(message);
  }
}

/** Whether the service has said that the request itself is at fault, so that a retry is no use. */
export function isPermanentError(error: Error): boolean {
  return error instanceof ApiError && [400, 404, 410].includes(error.status);
}

/** Whether the service was out of reach or busy, so that waiting may be all it takes. */
export function isTransientError(failure: unknown): boolean {
  return !(failure instanceof ApiError) || [0, 502, 504, ...BUSY_STATUSES].includes(failure.status);
}

interface Options {
  method?: string;
  body?: object;
  signal?: AbortSignal;
  key?: string | null;
}

const BUSY_STATUSES = [429, 503];
const RETRIES = 2;
const MAX_WAIT_SECONDS = 60;

export function withQuery(
  path: string,
  query: Record<string, string | number | undefined>,
): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

export const SESSIONS = `${API}/sessions`;
export const SEARCH = `${API}/search`;

async function send(path: string, options: Options): Promise<Response> {
  const { method, body, signal, key = apiKey.get() } = options;
  const isForm = body instanceof FormData;
  const headers = {
    ...(key && { authorization: `Bearer ${key}` }),
    ...(body && !isForm && { 'content-type': 'application/json' }),
  };
  try {
    return await fetch(path, {
      method,
      signal,
      headers,
      body: isForm ? body : JSON.stringify(body),
    });
  } catch {
    throw new ApiError(0, 'Pentimento does not answer. Is it still running?');
  }
}

async function errorOf(response: Response): Promise<ApiError> {
  // A proxy answers with a page of its own.
  const reply = (await response.json().catch(() => undefined)) as Reply<unknown> | undefined;
  return reply?.status === 'error'
    ? new ApiError(response.status, reply.error, reply.details)
    : new ApiError(response.status, `The service answered ${response.status}.`);
}

/** Waits out a busy service. Every call that the page makes is safe to repeat. */
export async function request(path: string, options: Options = {}): Promise<Response> {
  for (let attempt = 0; ; attempt++) {
    const response = await send(path, options);
    if (response.ok) return response;
    if (response.status === 401) keyEvents.dispatchEvent(new Event('refused'));
    const seconds = Number(response.headers.get('retry-after')) || 2 ** attempt;
    if (
      !BUSY_STATUSES.includes(response.status) ||
      attempt === RETRIES ||
      seconds > MAX_WAIT_SECONDS
    ) {
      throw await errorOf(response);
    }
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}

export async function callApi<Data>(path: string, options?: Options): Promise<Data> {
  const response = await request(path, options);
  return ((await response.json()) as { data: Data }).data;
}
