import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { isStateless } from '../config/stateless.js';
import type { Settings } from '../config/settings.js';
import { stampFolderFormat } from '../database/folder-format.js';
import { createApp } from './create-app.js';
import { drainer } from './drain.js';
import { LocalSocket } from './local-socket.js';

const GRACE_MS = 30_000;

/** The service in this process, from its start to the process's exit. */
export class RunningService {
  private socket?: LocalSocket;
  private drainPort?: () => Promise<void>;
  private stopping = false;

  private constructor(
    readonly app: NestFastifyApplication,
    private readonly settings: Settings,
  ) {}

  static async start(settings: Settings): Promise<RunningService> {
    if (!isStateless(settings)) await stampFolderFormat(settings.dataDir);
    const service = new RunningService(await createApp(settings), settings);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(signal, () => void service.exit());
    }
    return service;
  }

  async listen(): Promise<AddressInfo> {
    const server: Server = await this.app.listen(this.settings.port, this.settings.host);
    this.drainPort = drainer(server);
    return server.address() as AddressInfo;
  }

  /** Only for the holder of the owner's lock. A background owner exits once it is unwanted. */
  async openLocalSocket({ background }: { background: boolean }): Promise<void> {
    const fastify = this.app.getHttpAdapter().getInstance();
    this.socket = new LocalSocket(this.settings.dataDir, (request, response) => {
      fastify.routing(request, response);
    });
    if (background) this.socket.on('unwanted', () => void this.exit());
    await this.socket.open({ background });
  }

  /** Finishes the requests in flight, closes the database and ends the process. */
  private async exit(): Promise<void> {
    if (this.stopping) return;
    this.stopping = true;
    setTimeout(() => process.exit(1), GRACE_MS);
    await Promise.allSettled([this.drainPort?.(), this.socket?.close()]);
    await this.app.close();
    process.exit(0);
  }
}
