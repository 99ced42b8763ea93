import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { RerunsService } from '../../library/reruns/reruns.service.js';
import type { Settings } from '../../platform/config/settings.js';
import { isStateless } from '../../platform/config/stateless.js';
import { checkDataFolder } from '../../platform/database/embedded/check-data-folder.js';
import { stampFolderFormat, unusableFolder } from '../../platform/database/folder-format.js';
import { isAccessDenied } from '../../platform/errors/failure.js';
import { createDrain } from '../../platform/http/drain.js';
import type { FolderLock } from '../../platform/owner/folder-locks.js';
import { LocalSocket } from '../../platform/owner/local-socket.js';
import { ActivityService } from '../../sessions/activity/activity.service.js';
import { createApp } from './create-app.js';

/** The service in this process, from its start to its stop. */
export class RunningService {
  private socket?: LocalSocket;
  private drainPort?: () => Promise<void>;
  private stopping?: Promise<void>;

  private constructor(
    readonly app: NestFastifyApplication,
    private readonly settings: Settings,
    private readonly locks: FolderLock[],
  ) {}

  /** It releases the data folder's `locks` when it stops, or if it cannot start. */
  static async start(settings: Settings, locks: FolderLock[]): Promise<RunningService> {
    const { dataDir, databaseUrl } = settings;
    try {
      if (!databaseUrl) checkDataFolder(dataDir);
      if (!isStateless(settings)) await stampFolderFormat(dataDir);
      return new RunningService(await createApp(settings), settings, locks);
    } catch (error) {
      for (const lock of locks) lock.release();
      throw isAccessDenied(error) ? unusableFolder(dataDir, error) : error;
    }
  }

  async listen(): Promise<AddressInfo> {
    const server: Server = await this.app.listen(this.settings.port, this.settings.host);
    this.drainPort = createDrain(server);
    return server.address() as AddressInfo;
  }

  /**
   * Requires the owner's lock. A background owner passes `onIdle`, to exit when no longer needed.
   */
  async openLocalSocket(onIdle?: () => void): Promise<void> {
    const { dataDir } = this.settings;
    const fastify = this.app.getHttpAdapter().getInstance();
    this.socket = new LocalSocket(dataDir, (request, response) => {
      fastify.routing(request, response);
    });
    if (onIdle) this.socket.on('idle', onIdle);
    await this.socket.open({ background: onIdle !== undefined }).catch((error: unknown) => {
      throw unusableFolder(dataDir, error);
    });
  }

  /** Whether another process could open the embedded database, or it is not the one we opened. */
  hasLostDataFolder(): boolean {
    if (this.settings.databaseUrl) return false;
    try {
      return this.locks.some((lock) => lock.isLost());
    } catch {
      // An I/O error does not show that the lock is lost.
      return false;
    }
  }

  /** Finishes the requests in flight, closes the database and releases the data folder. */
  stop(): Promise<void> {
    return (this.stopping ??= this.close());
  }

  private async close(): Promise<void> {
    this.app.get(ActivityService).stopWaiting();
    this.app.get(RerunsService).stopWaiting();
    await Promise.allSettled([this.drainPort?.(), this.socket?.close()]);
    await this.app.close();
    for (const lock of this.locks.splice(0)) lock.release();
  }
}
