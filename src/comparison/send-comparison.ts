import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FastifyReply } from 'fastify';
import { successReply } from '../platform/http/reply.js';
import type { ComparedIterationDto, ComparisonDto } from './dto/comparison.dto.js';

const STREAM_FROM_CHARACTERS = 64 * 1024;
/** A multiple of 3, so that only the last chunk is padded. Larger strings are slower to make. */
const CHUNK_BYTES = 3 * 30 * 1024;

/** Bytes that stand in a reply as base64, and are encoded only as the reply is written. */
export class Base64 {
  static readonly EMPTY = new Base64(Buffer.alloc(0));

  constructor(private readonly bytes: Buffer) {}

  /** In characters. */
  get length(): number {
    return 4 * Math.ceil(this.bytes.length / 3);
  }

  *chunks(): Generator<string> {
    for (let start = 0; start < this.bytes.length; start += CHUNK_BYTES) {
      yield this.bytes.toString('base64', start, start + CHUNK_BYTES);
    }
  }

  toJSON(): string {
    return this.bytes.toString('base64');
  }
}

/**
 * Sends the success reply. `JSON.stringify` would scan megabytes of base64 for characters to
 * escape, which takes far longer than encoding them, so large images go around it.
 */
export async function sendComparison(reply: FastifyReply, data: ComparisonDto): Promise<void> {
  const { iteration1, iteration2, ...rest } = data;
  void reply.type('application/json; charset=utf-8');
  if (iteration1.image.length + iteration2.image.length < STREAM_FROM_CHARACTERS) {
    await reply.send(successReply(data));
    return;
  }
  const parts = [
    Buffer.from(`{"status":"success","data":{"iteration1":${jsonBeforeImage(iteration1)}`),
    iteration1.image,
    Buffer.from(`"},"iteration2":${jsonBeforeImage(iteration2)}`),
    iteration2.image,
    Buffer.from(`"},${JSON.stringify(rest).slice('{'.length)}}`),
  ];
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const headers = reply.header('content-length', length).hijack().getHeaders();
  const response = reply.raw.writeHead(reply.statusCode, headers as OutgoingHttpHeaders);
  for (const part of parts) {
    for (const chunk of part instanceof Base64 ? part.chunks() : [part]) {
      if (!(await writeChunk(response, chunk))) return;
    }
  }
  response.end();
}

function jsonBeforeImage(iteration: ComparedIterationDto): string {
  const fields = JSON.stringify({ ...iteration, image: undefined });
  return `${fields.slice(0, -'}'.length)},"image":"`;
}

/** False if the caller has left. Base64 is plain ASCII, and Latin-1 is quicker to write than UTF-8. */
function writeChunk(response: ServerResponse, chunk: Buffer | string): Promise<boolean> {
  return new Promise((resolve) => {
    const settle = (error?: Error | null): void => {
      response.off('close', settle);
      resolve(!error && !response.destroyed);
    };
    // Node never answers a write to a socket that has only just closed.
    response.on('close', settle).write(chunk, 'latin1', settle);
  });
}
