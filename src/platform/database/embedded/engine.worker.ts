// Runs Postgres off the HTTP thread, as a query blocks the thread that it runs on.
import { parentPort, workerData } from 'node:worker_threads';
import type { PGlite } from '@electric-sql/pglite';
import { messageOf } from '../../errors/failure.js';
import { damageReason, failureReason } from './cannot-open.js';
import { findDamage, repairFiles } from './database-files.js';
import { writeManifest } from './manifest.js';
import { openPglite } from './open-pglite.js';
import { checkRelations, rebuildableFiles } from './relation-files.js';

/** Wire-protocol messages to answer, or the order to shut down. */
export type EngineRequest = Uint8Array | 'close';
/** The thread's first message. With no `failure`, it is ready. */
export interface EngineReport {
  failure?: string;
}

const port = parentPort;
if (!port) throw new Error('The engine runs only as a worker thread.');
const folder = workerData as string;

function fail(failure: string): never {
  port?.postMessage({ failure } satisfies EngineReport);
  process.exit(1);
}

async function open(): Promise<PGlite> {
  // At every opening, as PGlite creates a new database over a folder that has no version file.
  const damage = findDamage(folder);
  if (damage !== undefined) fail(damageReason(damage));
  repairFiles(folder);

  const opened = await openPglite(folder);
  const lostTable = await checkRelations(opened, folder);
  if (lostTable === undefined) return opened;
  await opened.close();
  fail(damageReason(lostTable));
}

const pglite = await open().catch((error: unknown) => fail(failureReason(messageOf(error))));

async function close(): Promise<void> {
  const rebuildable = await rebuildableFiles(pglite).finally(() => pglite.close());
  await writeManifest(folder, rebuildable);
}

/** As a stream, because PGlite's other raw calls parse every answer and keep it for ever. */
async function answerTo(request: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const parts: Uint8Array[] = [];
  await pglite.execProtocolRawStream(request, {
    syncToFs: false,
    // Each part is a view of memory that the next overwrites.
    onRawData: (part) => parts.push(part.slice()),
  });
  return new Uint8Array(Buffer.concat(parts));
}

port.on('message', (request: EngineRequest) => {
  if (request === 'close') {
    void close().finally(() => process.exit(0));
    return;
  }
  void answerTo(request).then((answer) => {
    if (answer.length > 0) port.postMessage(answer, [answer.buffer]);
  });
});
port.postMessage({} satisfies EngineReport);
