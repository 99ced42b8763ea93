import { randomUUID } from 'node:crypto';
import type { SuccessReply } from '../http/reply.js';
import type { Connection } from './connection.js';
import { readJson } from './read-reply.js';

export interface FormPart {
  field: string;
  content: Buffer | string;
  fileName?: string;
}

/** Posts a multipart form. Not through `FormData`, which rewrites a prompt's line breaks. */
export async function postForm<Data>(
  connection: Connection,
  path: string,
  parts: readonly FormPart[],
  method = 'POST',
): Promise<Data> {
  const boundary = randomUUID();
  const pieces = parts.flatMap(({ field, content, fileName }) => {
    const escaped = fileName?.replace(/["\r\n]/g, encodeURIComponent).replaceAll('\\', '\\\\');
    const file = escaped === undefined ? '' : `; filename="${escaped}"`;
    const head = `--${boundary}\r\nContent-Disposition: form-data; name="${field}"${file}\r\n\r\n`;
    return [head, content, '\r\n'];
  });
  const body = Buffer.concat(
    [...pieces, `--${boundary}--\r\n`].map((piece) =>
      typeof piece === 'string' ? Buffer.from(piece) : piece,
    ),
  );
  const headers = { 'content-type': `multipart/form-data; boundary=${boundary}` };
  const reply = await connection.send({ method, path, headers, body }, readJson);
  return (reply as SuccessReply<Data>).data;
}
