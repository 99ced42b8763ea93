// Writes the files that are made from the code, by asking a running service for them.
import { writeFile } from 'node:fs/promises';
import { overHttp } from '../test/support/mcp.js';
import { startService } from '../test/support/service.js';

function save(path, json) {
  return writeFile(new URL(`../${path}`, import.meta.url), `${JSON.stringify(json, null, 2)}\n`);
}

const service = await startService();
try {
  await save('openapi.json', await (await fetch(`${service.url}/openapi.json`)).json());
  const mcp = await overHttp(service.url);
  await save('src/mcp/tool-definitions.json', mcp.tools);
  await mcp.close();
} finally {
  await service.stop();
}
