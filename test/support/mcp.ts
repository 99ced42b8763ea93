import { tmpdir } from 'node:os';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { environment, MAIN } from './command.js';

/** The SDK's own client on a real `pentimento mcp` process. */
export function overStdio(env, { args = [], cwd = tmpdir() } = {}) {
  return connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [MAIN, 'mcp', ...args],
      env: environment(env),
      cwd,
    }),
  );
}

/** The SDK's own client on a running service's `/mcp`. */
export function overHttp(url, { query = '', apiKey = undefined } = {}) {
  const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : {};
  return connect(
    new StreamableHTTPClientTransport(new URL(`/mcp${query}`, url), { requestInit: { headers } }),
  );
}

export async function connect(transport) {
  const client = new Client({ name: 'pentimento-tests', version: '1' });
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
      const result = await client.callTool({ name, arguments: input }, undefined, {
        timeout: 150_000,
        ...options,
      });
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
