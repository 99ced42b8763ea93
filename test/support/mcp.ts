import { tmpdir } from 'node:os';
import { importOnce } from './built.js';
import { environment, MAIN } from './command.js';

const { Client } = await importOnce('@modelcontextprotocol/sdk/client/index.js');
const { StdioClientTransport } = await importOnce('@modelcontextprotocol/sdk/client/stdio.js');
const { StreamableHTTPClientTransport } = await importOnce(
  '@modelcontextprotocol/sdk/client/streamableHttp.js',
);
const { Client: Client2026, StreamableHTTPClientTransport: Http2026 } = await importOnce(
  '@modelcontextprotocol/client',
);
const { StdioClientTransport: Stdio2026 } = await importOnce('@modelcontextprotocol/client/stdio');

const CLIENT_INFO = { name: 'pentimento-tests', version: '1' };

const SDKS = {
  2025: {
    Stdio: StdioClientTransport,
    Http: StreamableHTTPClientTransport,
    newClient: () => new Client(CLIENT_INFO),
    callTool: (client, params, options) => client.callTool(params, undefined, options),
  },
  2026: {
    Stdio: Stdio2026,
    Http: Http2026,
    newClient: () =>
      new Client2026(CLIENT_INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    callTool: (client, params, options) => client.callTool(params, options),
  },
};

/** Each MCP transport and SDK, as `[name, open(service)]` for `describe.each`. */
export const EVERY_CLIENT = [2025, 2026].flatMap((revision) => [
  [`${revision} over HTTP`, ({ url }) => overHttp(url, { revision })],
  [`${revision} over stdio`, ({ library }) => overStdio(library.env, { revision })],
]);

/** The SDK's own client on a real `pentimento mcp` process. */
export function overStdio(env, { args = [], cwd = tmpdir(), revision = 2025 } = {}) {
  const transport = new SDKS[revision].Stdio({
    command: process.execPath,
    args: [MAIN, 'mcp', ...args],
    env: environment(env),
    cwd,
  });
  return connect(transport, revision);
}

/** The SDK's own client on a running service's `/mcp`. */
export function overHttp(url, { query = '', apiKey = undefined, revision = 2025 } = {}) {
  const requestInit = { headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {} };
  return connect(new SDKS[revision].Http(new URL(`/mcp${query}`, url), { requestInit }), revision);
}

export async function connect(transport, revision = 2025) {
  const { newClient, callTool } = SDKS[revision];
  const client = newClient();
  await client.connect(transport);
  // Listing the tools is what makes the client check results against their output schemas.
  const { tools } = await client.listTools();
  return {
    client,
    tools,
    pid: transport.pid,
    close: () => client.close(),

    /** The whole result, with its first block parsed as `body` and its image blocks as `images`. */
    async call(name, input = {}, options = {}) {
      const params = { name, arguments: input };
      const result = await callTool(client, params, { timeout: 150_000, ...options });
      const body = JSON.parse(result.content[0].text);
      return {
        result,
        body,
        data: body.data,
        images: result.content.filter(({ type }) => type === 'image'),
      };
    },
  };
}
