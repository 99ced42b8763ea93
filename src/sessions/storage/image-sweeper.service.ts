import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { OriginalsService } from '../../images/originals.service.js';
import { PreviewsService } from '../../images/previews.service.js';
import { messageOf } from '../../platform/common/failure.js';
import { ReleasedImagesRepository } from './released-images.repository.js';

/** Small, because recording waits while a batch is removed. */
const BATCH = 100;
/** For what an outage or another process's death left behind. */
const RETRY_MS = 30_000;

/** Removes the released images that no iteration holds any more. */
@Injectable()
export class ImageSweeper implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(ImageSweeper.name);
  private sweeping = Promise.resolve();
  private isQueued = false;
  private stopped = false;
  private retry?: NodeJS.Timeout;

  constructor(
    private readonly released: ReleasedImagesRepository,
    private readonly originals: OriginalsService,
    private readonly previews: PreviewsService,
  ) {}

  onApplicationBootstrap(): void {
    void this.sweep();
    this.retry = setInterval(() => void this.sweep(), RETRY_MS).unref();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopped = true;
    clearInterval(this.retry);
    await this.sweeping;
  }

  /** Never rejects: what it cannot remove now is left for the next sweep. */
  sweep(): Promise<void> {
    // A sweep that is still queued also serves this caller.
    if (this.isQueued) return this.sweeping;
    this.isQueued = true;
    return (this.sweeping = this.sweeping
      .then(async () => {
        this.isQueued = false;
        await this.removeReleased();
        await this.deleteRetired();
      })
      .catch((error: unknown) => {
        this.logger.warn(`Unused images could not be removed yet: ${messageOf(error)}`);
      }));
  }

  private async removeReleased(): Promise<void> {
    while (!this.stopped && (await this.released.canSweep())) {
      const taken = await this.released.sweepBatch(BATCH, async (hashes) => {
        await this.previews.forget(hashes);
        return this.originals.remove(hashes);
      });
      if (taken < BATCH) return;
    }
  }

  private async deleteRetired(): Promise<void> {
    while (!this.stopped) {
      if ((await this.originals.deleteRetired(BATCH)) < BATCH) return;
    }
  }
}
