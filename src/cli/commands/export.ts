import { createReadStream, existsSync, rmSync, statSync } from 'node:fs';
import { open, rm, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Connection } from '../../platform/client/connection.js';
import { readJson } from '../../platform/client/read-reply.js';
import { codeOf, messageOf } from '../../platform/errors/failure.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import { formatCount } from '../../platform/text/format-count.js';
import { API, withQuery } from '../../platform/http/api-path.js';
import { command, FORCE } from '../command.js';
import { printable } from '../terminal.js';

interface ExportOptions {
  session?: string;
  force?: boolean;
  allowMissing?: boolean;
}

export const exportCommand = command('export', 'write the library, or one session, to an archive')
  .argument('<file>', "the tar file to write, or '-' for standard output")
  .option('-s, --session <id>', 'only this session')
  .option(...FORCE)
  .option('--allow-missing', 'leave out missing and corrupt images instead of failing')
  .runs(async ({ connection }, file: string, options: ExportOptions) => {
    if (file !== '-') return exportToFile(connection, absolutePath(file), options);
    if (process.stdout.isTTY) throw new Error('An archive is not text; name a file or pipe it.');
    return download(connection, options, (response) => pipeline(response, process.stdout));
  });

/** The file gets its name only once it is on the disk, and has been read back and found sound. */
async function exportToFile(
  connection: Connection,
  path: string,
  options: ExportOptions,
): Promise<void> {
  if (existsSync(path) && !(options.force && statSync(path).isFile())) {
    throw new Error(`${path} exists; name another file, or replace a plain file with --force.`);
  }
  const { readArchive } = await import('../../library/archive/format/read-archive.js');
  const { renameWithRetry, syncFolder } = await import('../../platform/files/durable-file.js');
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
  { session, allowMissing }: ExportOptions,
  save: (response: IncomingMessage) => Promise<void>,
): Promise<void> {
  const path = withQuery(`${API}/archive`, { allowMissing, sessionId: session });
  let begun = false;

  return connection.send({ method: 'GET', path }, async (response) => {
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
