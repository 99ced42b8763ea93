import { Command } from 'commander';
import type { Settings } from '../../platform/config/settings.js';
import { superviseProcess } from '../server/process-lifetime.js';
import type { StartedServer } from '../server/serve.js';

export const serveCommand = new Command('serve')
  .description('serve the page, the REST API, Swagger UI and MCP over HTTP')
  .action(async () => {
    const { loadSettings } = await import('../../platform/config/load-settings.js');
    const settings = loadSettings({ serving: true });
    const { serve } = await import('../server/serve.js');
    const serving = await serve(settings);
    superviseProcess(serving.service);
    console.log(greeting(serving, settings));
  });

function greeting(
  { url, hasDemo }: StartedServer,
  { dataDir, databaseUrl, apiKey }: Settings,
): string {
  // In Windows PowerShell, plain `curl` is another command.
  const [curl, variable] = process.platform === 'win32' ? ['curl.exe', '$env:'] : ['curl', '$'];
  const key =
    apiKey === undefined ? '' : ` -H "Authorization: Bearer ${variable}PENTIMENTO_API_KEY"`;
  const example = hasDemo ? 'sessions/demo/resolve?reference=sailboat' : 'sessions';
  return `Pentimento is ready at ${url}

  Page        ${url}/
  Swagger UI  ${url}/docs
  REST        ${url}/api/v1
  MCP         ${url}/mcp
  Data        ${dataDir} (${databaseUrl ? 'with a Postgres server' : 'embedded Postgres'})

Try: ${curl}${key} "${url}/api/v1/${example}"`;
}
