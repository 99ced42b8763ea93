// Writes the files that are made from the code, by asking a running service for them.
import { writeFile } from 'node:fs/promises';
import { startComfyUi } from '../test/comfyui.fixture.js';
import { overHttp } from '../test/support/mcp.js';
import { startService } from '../test/support/service.js';

function save(path, json) {
  return writeFile(new URL(`../${path}`, import.meta.url), `${JSON.stringify(json, null, 2)}\n`);
}

// With a ComfyUI, so that every tool is listed.
const comfy = await startComfyUi();
const service = await startService({ env: { PENTIMENTO_COMFYUI_URL: comfy.url } });
try {
  await save('openapi.json', await (await fetch(`${service.url}/openapi.json`)).json());
  const mcp = await overHttp(service.url);
  await save('src/mcp/tool-definitions.json', mcp.tools);
  await mcp.close();
} finally {
  await service.stop();
  comfy.stop();
}
