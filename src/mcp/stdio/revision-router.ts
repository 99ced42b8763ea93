import { EventEmitter, once } from 'node:events';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import type { Handler } from '../protocol/handler.js';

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

/** Routes each request to the server of its revision: a client may try one, then the other. */
export class RevisionRouter {
  private readonly transports = new Map<keyof typeof SERVERS, Transport>();
  private readonly unanswered = new Set<unknown>();
  private readonly events = new EventEmitter<{ idle: [] }>();

  constructor(
    private readonly handler: Handler,
    private readonly client: Transport,
  ) {}

  receive(message: JSONRPCMessage): void {
    if (!('method' in message)) return;
    if ('id' in message) {
      // A subscription lasts as long as its client does.
      if (message.method !== 'subscriptions/listen') this.unanswered.add(message.id);
      void this.transportFor(message.params?._meta?.[REVISION_KEY] ? 2026 : 2025).send(message);
    } else if (message.method === 'notifications/cancelled') {
      for (const transport of this.transports.values()) void transport.send(message);
      this.settle(message.params?.requestId);
    }
  }

  async allAnswered(): Promise<void> {
    if (this.unanswered.size > 0) await once(this.events, 'idle');
  }

  /** The transport queues its messages until its server has loaded. */
  private transportFor(revision: keyof typeof SERVERS): Transport {
    const open = this.transports.get(revision);
    if (open) return open;

    const [transport, serverEnd] = InMemoryTransport.createLinkedPair();
    transport.onmessage = (message) => {
      void this.client.send(message);
      if (!('method' in message)) this.settle(message.id);
    };
    this.transports.set(revision, transport);
    void SERVERS[revision](this.handler, serverEnd);
    return transport;
  }

  private settle(requestId: unknown): void {
    this.unanswered.delete(requestId);
    if (this.unanswered.size === 0) this.events.emit('idle');
  }
}
