import { setTimeout as sleep } from 'node:timers/promises';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { type Connection, readText } from '../../platform/client/connection.js';
import { messageOf } from '../../platform/errors/failure.js';
import { LIMITS } from '../../platform/limits.js';
import { type RelayOptions, relayTo } from './relay.js';
import { RevisionRouter } from './revision-router.js';

/** How long calls under way may take to finish once the client has closed our input. */
const SHUTDOWN_GRACE_MS = 30_000;
/** Not `server/discover`, which may come from a client that only probes and then exits. */
const METHODS_THAT_START_SERVICE = ['notifications/initialized', 'tools/list'];

/** Speaks MCP on stdin and stdout, passes the calls on, and resolves when the client has left. */
export async function serveStdio(connection: Connection, relay: RelayOptions): Promise<void> {
  const options = { maxBufferSize: LIMITS.messageBytes };
  const client = new StdioServerTransport(process.stdin, process.stdout, options);
  const router = new RevisionRouter(relayTo(connection, relay), client);

  let started: Promise<void> | undefined;
  client.onmessage = (message) => {
    router.receive(message);
    if ('method' in message && METHODS_THAT_START_SERVICE.includes(message.method)) {
      started ??= startService(connection);
    }
  };
  const left = new Promise<void>((resolve) => {
    client.onclose = resolve;
    process.stdin.once('end', resolve);
    process.stdout.on('error', resolve);
  });
  await client.start();
  await left;

  // A client may send its requests and close our input at once, as a shell pipe does.
  await Promise.race([router.allAnswered(), sleep(SHUTDOWN_GRACE_MS)]);
  await new Promise((resolve) => process.stdout.write('', resolve));
}

/** Any request starts the service. This one does so early, so that the first call need not wait. */
async function startService(connection: Connection): Promise<void> {
  try {
    await connection.send({ method: 'GET', path: '/healthz' }, readText);
  } catch (error) {
    console.error(messageOf(error));
  }
}
