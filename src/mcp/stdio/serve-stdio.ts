import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { type Connection } from '../../platform/client/connection.js';
import { messageOf } from '../../platform/errors/failure.js';
import { LIMITS } from '../../platform/limits.js';
import type { Handler } from '../protocol/handler.js';
import { relayTo, type RelayOptions } from './relay.js';

/** How long calls under way may take to finish once the client has closed our input. */
const SHUTDOWN_GRACE_MS = 30_000;
/** Not `server/discover`, which may come from a client that only probes and then exits. */
const METHODS_THAT_START_SERVICE = ['notifications/initialized', 'tools/list'];

/** From 2026-07-28 on, every request names its revision here. */
const REVISION_KEY = 'io.modelcontextprotocol/protocolVersion';

/** Each SDK is loaded when a request first needs it, so that no host waits for both. */
const SERVERS = {
  async 2025(handler: Handler, transport: Transport): Promise<void> {
    const { createServer2025 } = await import('../protocol/server-2025.js');
    await createServer2025(handler).connect(transport);
  },
  async 2026(handler: Handler, transport: Transport): Promise<void> {
    const [{ serveStdio }, { createServer2026 }] = await Promise.all([
      import('@modelcontextprotocol/server/stdio'),
      import('../protocol/server-2026.js'),
    ]);
    serveStdio(() => createServer2026(handler), { transport });
  },
};

/** Speaks MCP on stdin and stdout, passes the calls on, and resolves when the client has left. */
export async function serveStdio(connection: Connection, relay: RelayOptions): Promise<void> {
  const options = { maxBufferSize: LIMITS.messageBytes };
  const client = new StdioServerTransport(process.stdin, process.stdout, options);
  const handler = relayTo(connection, relay);
  const servers = new Map<keyof typeof SERVERS, Transport>();
  const unanswered = new Set<unknown>();
  let onIdle: (() => void) | undefined;

  function settle(requestId: unknown): void {
    unanswered.delete(requestId);
    if (unanswered.size === 0) onIdle?.();
  }

  /** A client may try one revision, then the other. Messages are queued until the server has loaded. */
  function serverFor(revision: keyof typeof SERVERS): Transport {
    const open = servers.get(revision);
    if (open) return open;
    const [transport, serverEnd] = InMemoryTransport.createLinkedPair();
    transport.onmessage = (message) => {
      void client.send(message);
      if (!('method' in message)) settle(message.id);
    };
    servers.set(revision, transport);
    void SERVERS[revision](handler, serverEnd);
    return transport;
  }

  let started: Promise<void> | undefined;
  client.onmessage = (message) => {
    if (!('method' in message)) return;
    if ('id' in message) {
      // A subscription lasts as long as its client does.
      if (message.method !== 'subscriptions/listen') unanswered.add(message.id);
      void serverFor(message.params?._meta?.[REVISION_KEY] ? 2026 : 2025).send(message);
    } else if (message.method === 'notifications/cancelled') {
      for (const server of servers.values()) void server.send(message);
      settle(message.params?.requestId);
    }
    if (METHODS_THAT_START_SERVICE.includes(message.method)) started ??= startService(connection);
  };
  const left = new Promise<void>((resolve) => {
    client.onclose = resolve;
    process.stdin.once('end', resolve);
    process.stdout.on('error', resolve);
  });
  await client.start();
  await left;

  // A client may send its requests and close our input at once, as a shell pipe does.
  const idle = new Promise<void>((resolve) => (onIdle = resolve));
  if (unanswered.size > 0) await Promise.race([idle, sleep(SHUTDOWN_GRACE_MS)]);
  await new Promise((resolve) => process.stdout.write('', resolve));
}

/** Any request starts the service. This one does so early, so that the first call need not wait. */
async function startService(connection: Connection): Promise<void> {
  try {
    await connection.send({ method: 'GET', path: '/healthz' }, text);
  } catch (error) {
    console.error(messageOf(error));
  }
}
