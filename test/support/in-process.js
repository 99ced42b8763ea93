// Node loads this, and through it the build, once for each Jest worker. Inside Jest's sandbox every
// test file would load and warm up the whole service again.
import { closeSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { parseSettings } from '../../dist/config/parse-settings.js';
import { stampFolderFormat } from '../../dist/database/folder-format.js';
import { createApp } from '../../dist/server/create-app.js';
import { drainer } from '../../dist/server/drain.js';
import { LocalSocket } from '../../dist/server/local-socket.js';

/** While one thread holds the compiled engine, V8 gives its code to every other. */
export const compiledEngine = await globalThis.WebAssembly.compile(
  readFileSync(new URL('pglite.wasm', import.meta.resolve('@electric-sql/pglite'))),
);

export async function serveInProcess(environment) {
  const settings = parseSettings(environment, { serving: true });
  const { dataDir } = settings;
  mkdirSync(join(dataDir, 'run'), { recursive: true, mode: 0o700 });
  const locks = ['serve', 'owner'].map((name) => openSync(join(dataDir, `run/${name}.lock`), 'a+'));
  if (!locks.every((file) => tryLock(file))) throw new Error(`${dataDir} has an owner already.`);

  await stampFolderFormat(dataDir);
  const app = await createApp(settings);
  const server = await app.listen(settings.port, settings.host);
  const drain = drainer(server);
  const fastify = app.getHttpAdapter().getInstance();
  const socket = new LocalSocket(dataDir, (request, response) =>
    fastify.routing(request, response),
  );
  await socket.open({ background: false });
  return {
    app,
    url: `http://${settings.host}:${server.address().port}`,
    async stop() {
      await Promise.all([drain(), socket.close()]);
      await app.close();
      locks.forEach(closeSync);
    },
  };
}
