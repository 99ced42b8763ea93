import { createReadStream, existsSync, rmSync, statSync } from 'node:fs';
import { open, rm, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { readArchive } from '../../../library/archive/format/read-archive.js';
import type { Connection } from '../../../platform/client/connection.js';
import { readJson } from '../../../platform/client/read-reply.js';
import { absolutePath } from '../../../platform/common/absolute-path.js';
import { renameWithRetry, syncFolder } from '../../../platform/common/durable-file.js';
import { codeOf, messageOf } from '../../../platform/common/failure.js';
import { formatCount } from '../../../platform/common/format-count.js';
import { PentimentoError } from '../../../platform/common/pentimento.error.js';
import { API } from '../../../platform/http/api-path.js';
import { printable } from '../../terminal.js';

export interface ExportOptions {
  session?: string;
  force?: boolean;
  allowMissing?: boolean;
}

/** The file gets its name only once it is on the disk, and has been read back and found sound. */
export async function exportArchive(
  connection: Connection,
  file: string,
  options: ExportOptions,
): Promise<void> {
  if (file === '-') {
    if (process.stdout.isTTY) {
      throw new PentimentoError(
        'VALIDATION_FAILED',
        'An archive is not text; name a file or pipe it.',
      );
    }
    await download(connection, options, (response) => pipeline(response, process.stdout));
    return;
  }

  const path = absolutePath(file);
  if (existsSync(path) && !(options.force && statSync(path).isFile())) {
    throw new PentimentoError(
      'CONFLICT',
      `${path} exists; name another file, or replace a plain file with --force.`,
    );
  }
  const partial = `${path}.${process.pid}.partial`;
  const output = await open(partial, 'wx', 0o600).catch((error: unknown) => {
    throw writeError(codeOf(error) === 'ENOENT' ? `there is no folder ${dirname(path)}` : error);
  });
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      rmSync(partial, { force: true });
      process.kill(process.pid, signal);
    });
  }
  try {
    await download(connection, options, async (response) => {
      await writeFile(output, response);
      await output.sync();
    }).finally(() => output.close());
    const { sessions, images, missingImages } = await readArchive(createReadStream(partial), () =>
      Promise.resolve(),
    );
    await renameWithRetry(partial, path);
    await syncFolder(dirname(path));

    const iterations = sessions.reduce(
      (sum, { record, erasedCount }) => sum + record.iterationCount - erasedCount,
      0,
    );
    const contents = `${formatCount(sessions.length, 'session')}, ${formatCount(iterations, 'iteration')} and ${formatCount(images.size, 'image')}`;
    console.log(`Exported ${contents} to ${printable(path)}.`);
    if (missingImages.length > 0) {
      console.error(`Left out ${formatCount(missingImages.length, 'missing or corrupt image')}.`);
    }
  } finally {
    await rm(partial, { force: true });
  }
}

function download(
  connection: Connection,
  { session, allowMissing = false }: ExportOptions,
  save: (response: IncomingMessage) => Promise<void>,
): Promise<void> {
  const query = new URLSearchParams({ allowMissing: String(allowMissing) });
  if (session !== undefined) query.set('sessionId', session);
  const request = { method: 'GET', path: `${API}/archive?${query.toString()}` };
  let begun = false;

  return connection.send(request, async (response) => {
    // Once bytes are written, a broken connection must end the export rather than start it again.
    if (begun) throw interruptedError();
    if (response.statusCode !== 200) await readJson(response);
    begun = true;
    await save(response).catch((error: unknown) => {
      throw codeOf(error) === 'ECONNRESET' ? interruptedError() : writeError(error);
    });
  });
}

function interruptedError(): PentimentoError {
  return new PentimentoError(
    'UNAVAILABLE',
    "The export broke off: an image is missing or corrupt, or the service stopped. 'pentimento verify' names such images, and --allow-missing leaves them out.",
  );
}

function writeError(error: unknown): PentimentoError {
  return new PentimentoError('UNAVAILABLE', `The archive cannot be written: ${messageOf(error)}.`);
}
