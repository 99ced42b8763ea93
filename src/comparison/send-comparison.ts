import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { successReply } from '../platform/http/reply.js';
import { Base64 } from './base64.js';
import type { ComparedIterationDto, ComparisonDto } from './dto/comparison.dto.js';

const STREAM_FROM_CHARACTERS = 64 * 1024;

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
  await reply.header('content-length', length).send(Readable.from(chunksOf(parts)));
}

function* chunksOf(parts: (Buffer | Base64)[]): Generator<Buffer | string> {
  for (const part of parts) yield* part instanceof Base64 ? part.chunks() : [part];
}

function jsonBeforeImage(iteration: ComparedIterationDto): string {
  const fields = JSON.stringify({ ...iteration, image: undefined });
  return `${fields.slice(0, -'}'.length)},"image":"`;
}
