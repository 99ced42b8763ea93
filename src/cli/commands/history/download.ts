import { writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Connection } from '../../../platform/client/connection.js';
import { readJson } from '../../../platform/client/read-reply.js';
import { codeOf, messageOf } from '../../../platform/common/failure.js';

/** The body of a route that answers with a file. An error reply is thrown as the error it was. */
export function fetchFile(service: Connection, path: string): Promise<Buffer> {
  return service.send({ method: 'GET', path }, async (response) => {
    if (response.statusCode === 200) return buffer(response);
    await readJson(response);
    throw new Error(`The service answered with HTTP ${response.statusCode ?? 0}.`);
  });
}

export async function saveFile(path: string, content: Buffer, force = false): Promise<void> {
  try {
    await writeFile(path, content, { flag: force ? 'w' : 'wx' });
  } catch (cause) {
    const reason =
      codeOf(cause) === 'EEXIST'
        ? 'it exists; name another file, or replace it with --force'
        : messageOf(cause);
    throw new Error(`${path} was not written: ${reason}.`, { cause });
  }
}
