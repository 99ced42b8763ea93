import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { createServer, type RequestListener, type Server } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { trustAsLocal } from '../auth/caller.js';
import { createDrain } from '../http/drain.js';
import { VERSION } from '../version.js';
import { runFolder } from './folder-locks.js';
import { removeOwnerRecord, RETIRE_PATH, writeOwnerRecord } from './owner-record.js';

const IDLE_MS = 20_000;
/** macOS allows a socket's path 104 bytes, and Linux 108. */
const MAX_SOCKET_PATH_LENGTH = 100;

/**
 * The socket on which the owner serves its own user's commands. It emits `idle` when it has had no
 * client for a while, or when one asks the owner to retire.
 */
export class LocalSocket extends EventEmitter<{ idle: [] }> {
  private readonly server: Server;
  private readonly drain: () => Promise<void>;
  private clients = 0;
  private idleTimer?: NodeJS.Timeout;
  private temporaryFolder?: string;

  constructor(
    private readonly dataDir: string,
    route: RequestListener,
  ) {
    super();
    this.server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }, (request, response) => {
      if (request.url === RETIRE_PATH) response.end(() => this.emit('idle'));
      else route(request, response);
    });
    this.drain = createDrain(this.server);
    this.server.on('connection', (socket) => {
      trustAsLocal(socket);
      this.countClients(1);
      socket.once('close', () => {
        this.countClients(-1);
      });
    });
  }

  async open({ background }: { background: boolean }): Promise<void> {
    const socketPath = await this.freshPath();
    await once(this.server.listen(socketPath), 'listening');
    if (process.platform !== 'win32') await chmod(socketPath, 0o600);
    const { dataDir } = this;
    await writeOwnerRecord({ pid: process.pid, version: VERSION, dataDir, socketPath, background });
    this.countClients(0);
  }

  /** Lets the requests in flight finish. Clients then find the next owner by themselves. */
  async close(): Promise<void> {
    await removeOwnerRecord(this.dataDir);
    await this.drain();
    if (this.temporaryFolder) await rm(this.temporaryFolder, { recursive: true, force: true });
  }

  private countClients(change: number): void {
    this.clients += change;
    clearTimeout(this.idleTimer);
    if (this.clients === 0) this.idleTimer = setTimeout(() => this.emit('idle'), IDLE_MS).unref();
  }

  private async freshPath(): Promise<string> {
    if (process.platform === 'win32') return `\\\\.\\pipe\\pentimento-${randomUUID()}`;
    const path = join(runFolder(this.dataDir), 'owner.sock');
    if (Buffer.byteLength(path) <= MAX_SOCKET_PATH_LENGTH) {
      // We hold the owner's lock, so a socket that is there was left by a crash.
      await rm(path, { force: true });
      return path;
    }
    this.temporaryFolder = await mkdtemp(join(tmpdir(), 'pentimento-'));
    return join(this.temporaryFolder, 'owner.sock');
  }
}
