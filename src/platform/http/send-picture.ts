import { HttpStatus } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

export interface TaggedPicture {
  /** Changes whenever the bytes would, so it is made of content hashes, never of a session's id. */
  tag: string;
  load(): Promise<{ bytes: Buffer; mimeType: string }>;
}

/** Sends a picture, or 304 without loading it when the caller has it already. */
export async function sendPicture(reply: FastifyReply, picture: TaggedPicture): Promise<void> {
  const etag = `"${picture.tag}"`;
  // Always revalidated: the same URL shows another picture once a session's id is used again.
  const headers = { etag, 'cache-control': 'private, no-cache' };
  if (reply.request.headers['if-none-match']?.includes(etag)) {
    await reply.status(HttpStatus.NOT_MODIFIED).headers(headers).send();
    return;
  }
  const { bytes, mimeType } = await picture.load();
  await reply.headers(headers).type(mimeType).send(bytes);
}
