import { API, RUN_HEADER, withQuery } from '../../../src/platform/http/api-path.js';
import { ApiError } from './api-error.js';
import { apiKey, needsKey } from './api-key.js';
import { pause } from './pause.js';
import type { Reply } from './types.js';

interface Options {
  method?: string;
  body?: object;
  signal?: AbortSignal;
  key?: string | null;
  /** Requests of the same run are one action. */
  run?: string;
}

const BUSY_STATUSES = [429, 503];
const RETRIES = 2;
const MAX_WAIT_SECONDS = 60;

export { withQuery };

export const SESSIONS = `${API}/sessions`;
export const SEARCH = `${API}/search`;
export const ACTIVITY = `${API}/activity`;
export const TRASH = `${API}/trash`;

export function noAnswer(): never {
  throw new ApiError(0, 'Pentimento does not answer. Is it still running?');
}

function send(path: string, options: Options): Promise<Response> {
  const { method, body, signal, run, key = apiKey.get() } = options;
  const isForm = body instanceof FormData;
  const headers = {
    ...(key && { authorization: `Bearer ${key}` }),
    ...(run && { [RUN_HEADER]: run }),
    ...(body && !isForm && { 'content-type': 'application/json' }),
  };
  const sent = isForm ? body : JSON.stringify(body);
  return fetch(path, { method, signal, headers, body: sent }).catch(noAnswer);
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
    if (response.status === 401) needsKey.set(true);
    const seconds = Number(response.headers.get('retry-after')) || 2 ** attempt;
    if (
      !BUSY_STATUSES.includes(response.status) ||
      attempt === RETRIES ||
      seconds > MAX_WAIT_SECONDS
    ) {
      throw await errorOf(response);
    }
    await pause(seconds * 1000);
  }
}

export async function dataOf<Data>(response: Response): Promise<Data> {
  return ((await response.json().catch(noAnswer)) as { data: Data }).data;
}

export async function callApi<Data>(path: string, options?: Options): Promise<Data> {
  return dataOf(await request(path, options));
}
