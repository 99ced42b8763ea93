// Runs Postgres off the HTTP thread, as a query blocks the thread that it runs on.
import { parentPort, workerData } from 'node:worker_threads';
import { openPglite } from './open-pglite.js';

/** Wire-protocol messages to answer, or the order to shut down. */
export type EngineRequest = Uint8Array | 'close';

const port = parentPort;
if (!port) throw new Error('The engine runs only as a worker thread.');

const pglite = await openPglite(workerData as string);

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
    void pglite.close().finally(() => process.exit(0));
    return;
  }
  void answerTo(request).then((answer) => {
    if (answer.length > 0) port.postMessage(answer, [answer.buffer]);
  });
});
port.postMessage('ready');
