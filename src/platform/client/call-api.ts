import type { SuccessReply } from '../http/reply.js';
import type { Connection } from './connection.js';
import { readJson } from './read-reply.js';

/** Calls a REST route with an optional JSON body, and gives its `data` or throws its error. */
export async function callApi<Data>(
  connection: Connection,
  method: string,
  path: string,
  json?: object,
): Promise<Data> {
  const content = json && {
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(json),
  };
  const reply = await connection.send({ method, path, ...content }, readJson);
  return (reply as SuccessReply<Data>).data;
}
