import { once } from 'node:events';
import { finished, type Readable } from 'node:stream';
import tar from 'tar-stream';
import { messageOf } from '../../../platform/errors/failure.js';
import { PentimentoError } from '../../../platform/errors/pentimento.error.js';
import { formatBytes, LIMITS } from '../../../platform/limits.js';
import type { ArchiveEntry } from './layout.js';
import { invalidArchive } from './records.js';

/** Takes each entry only when the one before it has been read. */
export async function* writeTar(entries: AsyncIterable<ArchiveEntry>): AsyncIterable<Uint8Array> {
  const pack = tar.pack();
  const fill = async (): Promise<void> => {
    for await (const { name, bytes } of entries) {
      if (pack.destroying) return;
      await once(pack.entry({ name }, bytes), 'close');
    }
    pack.finalize();
  };
  const filling = fill().catch((error: unknown) => {
    pack.destroy(error as Error);
  });
  try {
    yield* pack as AsyncIterable<Uint8Array>;
  } finally {
    await filling;
  }
}

/** The files of a tar stream, in memory one at a time. Their names are never used as paths. */
export async function* readTar(source: Readable): AsyncIterable<ArchiveEntry> {
  const extract = tar.extract();
  const input = extract as unknown as NodeJS.WritableStream;
  const stopWatching = finished(source, (error) => {
    if (error) extract.destroy(error);
  });
  source.pipe(input);
  try {
    for await (const file of extract) {
      const { name, type, size } = file.header;
      if (type === 'directory') {
        file.resume();
        continue;
      }
      const shown = name.slice(0, 100);
      if (type !== 'file') throw invalidArchive(`${shown} is not a plain file`);
      if (size > LIMITS.imageBytes) {
        throw invalidArchive(`${shown} passes the limit of ${formatBytes(LIMITS.imageBytes)}`);
      }
      yield { name, bytes: await readWhole(file as AsyncIterable<Uint8Array>, size) };
    }
  } catch (error) {
    if (error instanceof PentimentoError) throw error;
    throw invalidArchive(
      `it is cut short or is not an uncompressed tar file (${messageOf(error)})`,
    );
  } finally {
    stopWatching();
    // Not destroyed: it may be a request that still has to be answered.
    source.unpipe(input);
  }
}

/** Into one buffer, where `stream/consumers` would keep three copies. */
async function readWhole(chunks: AsyncIterable<Uint8Array>, size: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafe(size);
  let length = 0;
  for await (const chunk of chunks) {
    bytes.set(chunk, length);
    length += chunk.length;
  }
  return bytes.subarray(0, length);
}
