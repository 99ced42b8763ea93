// Node loads this, and through it the build, once for each Jest worker. Inside Jest's sandbox every
// test file would load and warm up the whole service again.
import { readFileSync } from 'node:fs';
import { parseSettings } from '../../dist/platform/config/parse-settings.js';
import { serve } from '../../dist/cli/server/serve.js';

/**
 * Never imported: while this reference lives, V8 shares the compiled engine with every worker
 * thread.
 */
export const compiledEngine = await globalThis.WebAssembly.compile(
  readFileSync(new URL('pglite.wasm', import.meta.resolve('@electric-sql/pglite'))),
);

export async function serveInProcess(environment) {
  const { url, service } = await serve(parseSettings(environment, { serving: true }));
  return { url, app: service.app, stop: () => service.stop() };
}
