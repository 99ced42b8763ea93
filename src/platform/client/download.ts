import { buffer } from 'node:stream/consumers';
import type { Connection } from './connection.js';
import { readJson } from './read-reply.js';

/** Calls a route that answers with a file, and gives the file or throws the route's error. */
export function download(
  connection: Connection,
  path: string,
): Promise<{ bytes: Buffer; mimeType: string }> {
  return connection.send({ method: 'GET', path }, async (response) => {
    const [mimeType = ''] = response.headers['content-type']?.split(';') ?? [];
    if (response.statusCode === 200) return { bytes: await buffer(response), mimeType };
    await readJson(response);
    throw new Error(`The service answered with HTTP ${response.statusCode ?? 0}.`);
  });
}
