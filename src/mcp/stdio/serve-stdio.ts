import { readFileSync } from 'node:fs';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool as ToolDefinition,
} from '@modelcontextprotocol/sdk/types.js';
import { type Connection, readText } from '../../client/connection.js';
import { messageOf } from '../../common/failure.js';
import { LIMITS } from '../../common/limits.js';
import { PentimentoError } from '../../common/pentimento.error.js';
import { errorResult } from '../error-result.js';
import type { ImagesMode } from '../images-mode.js';
import { SERVER_INFO, SERVER_OPTIONS } from '../server-info.js';
import { forward } from './forward.js';
import { prepareCall } from './prepare-call.js';

/** Generated from the tools, so that a host has its list without waiting for the service. */
const DEFINITIONS = new URL('../tool-definitions.json', import.meta.url);

/** How long calls under way may take to finish once the client has closed our input. */
const PARTING_MS = 30_000;

/** Speaks MCP on stdin and stdout, passes the calls on, and resolves when the client has left. */
export async function serveStdio(connection: Connection, images: ImagesMode): Promise<void> {
  const tools = JSON.parse(readFileSync(DEFINITIONS, 'utf8')) as ToolDefinition[];
  const { server } = new McpServer(SERVER_INFO, SERVER_OPTIONS);
  const calls = new Set<Promise<unknown>>();

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, ({ method, params }, { signal }) => {
    const call = prepareCall(params, connection)
      .then((prepared) =>
        forward<CallToolResult>(connection, images, { method, params: prepared }, signal),
      )
      .catch((error: unknown) => {
        if (error instanceof PentimentoError) return errorResult(error);
        throw error;
      })
      .finally(() => calls.delete(call));
    calls.add(call);
    return call;
  });
  // Starts the service now, so that the first call does not wait for it.
  server.oninitialized = () => {
    connection.send({ method: 'GET', path: '/healthz' }, readText).catch((error: unknown) => {
      console.error(messageOf(error));
    });
  };

  const left = new Promise<void>((resolve) => {
    server.onclose = resolve;
    process.stdin.once('end', resolve);
    process.stdout.on('error', resolve);
  });
  const options = { maxBufferSize: LIMITS.messageBytes };
  await server.connect(new StdioServerTransport(process.stdin, process.stdout, options));
  await left;

  // A client may send its requests and close our input at once, as a shell pipe does.
  await nextTurn();
  await Promise.race([Promise.allSettled(calls), sleep(PARTING_MS)]);
  await nextTurn();
  await new Promise((resolve) => process.stdout.write('', resolve));
}
