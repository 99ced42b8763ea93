import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { messageOf } from '../platform/common/failure.js';
import { Database } from '../platform/database/database.service.js';
import { HiddenSessionsRepository } from './hidden-sessions.repository.js';
import { IterationObservers } from './iteration-observers.js';
import { ImageSweeper } from './storage/image-sweeper.service.js';
import { ReleasedImagesRepository } from './storage/released-images.repository.js';

/** For what an outage or a kill left behind. */
const RETRY_MS = 30_000;

/** Removes the rows of deleted, replaced and half-restored sessions, in short transactions. */
@Injectable()
export class SessionPurger implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(SessionPurger.name);
  private readonly running = new Map<number, Promise<void>>();
  private stopped = false;
  private retry?: NodeJS.Timeout;

  constructor(
    private readonly db: Database,
    private readonly hidden: HiddenSessionsRepository,
    private readonly observers: IterationObservers,
    private readonly released: ReleasedImagesRepository,
    private readonly sweeper: ImageSweeper,
  ) {}

  onApplicationBootstrap(): void {
    void this.purgeAll();
    this.retry = setInterval(() => void this.purgeAll(), RETRY_MS).unref();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopped = true;
    clearInterval(this.retry);
    await Promise.all(this.running.values());
  }

  /** Never rejects: what it cannot remove now is left for a later try. */
  purge(key: number): Promise<void> {
    const purging =
      this.running.get(key) ??
      this.removeParts(key)
        .catch((error: unknown) => {
          this.logger.warn(`A deleted session could not be removed yet: ${messageOf(error)}`);
        })
        .finally(() => this.running.delete(key));
    this.running.set(key, purging);
    return purging;
  }

  private async purgeAll(): Promise<void> {
    for (const key of await this.hidden.findPurgeableKeys().catch(() => [])) await this.purge(key);
  }

  private async removeParts(key: number): Promise<void> {
    for (let hasMore = true; hasMore && !this.stopped;) {
      hasMore = await this.db.transaction(() => this.removePart(key));
    }
    await this.sweeper.sweep();
  }

  /** False once the session is gone. */
  private async removePart(key: number): Promise<boolean> {
    if (!(await this.hidden.lock(key))) return false;
    if (await this.observers.purging(key)) return true;
    const hashes = await this.hidden.deleteIterations(key);
    if (!hashes) await this.hidden.delete(key);
    else if (hashes.length > 0) await this.released.add(hashes);
    return hashes !== undefined;
  }
}
