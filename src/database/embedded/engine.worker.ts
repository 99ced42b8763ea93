// Runs Postgres off the HTTP thread, as a query blocks the thread that it runs on.
import { parentPort, workerData } from 'node:worker_threads';
import { openPglite } from './open-pglite.js';

/** Wire-protocol messages to answer, or the order to shut down. */
export type EngineRequest = Uint8Array | 'close';

const port = parentPort;
if (!port) throw new Error('The engine runs only as a worker thread.');

const pglite = await openPglite(workerData as string);

port.on('message', (request: EngineRequest) => {
  if (request === 'close') {
    void pglite.close().finally(() => process.exit(0));
    return;
  }
  const answer = pglite.execProtocolRawSync(request);
  if (answer.length > 0) port.postMessage(answer);
});
port.postMessage('ready');
