import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { messageOf } from '../common/failure.js';
import { OriginalsService } from '../images/originals.service.js';
import { PreviewsService } from '../images/previews.service.js';
import { ReleasedImagesRepository } from './released-images.repository.js';

/** Small, because recording waits while a batch is removed. */
const BATCH = 100;

/** Removes the released images that no iteration holds any more. */
@Injectable()
export class ImageSweeper implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(ImageSweeper.name);
  private sweeping = Promise.resolve();
  private stopped = false;

  constructor(
    private readonly released: ReleasedImagesRepository,
    private readonly originals: OriginalsService,
    private readonly previews: PreviewsService,
  ) {}

  onApplicationBootstrap(): void {
    void this.sweep();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopped = true;
    await this.sweeping;
  }

  /** Never rejects: what it cannot remove now is left for the next sweep. */
  sweep(): Promise<void> {
    return (this.sweeping = this.sweeping
      .then(async () => {
        for (let taken = BATCH; taken === BATCH && !this.stopped;) {
          taken = await this.released.settle(BATCH, (hashes) => this.remove(hashes));
        }
      })
      .catch((error: unknown) => {
        this.logger.warn(`Unused images could not be removed yet: ${messageOf(error)}`);
      }));
  }

  private async remove(hashes: string[]): Promise<void> {
    this.previews.forget(new Set(hashes));
    // All must have ended, failed or not, before the lock is let go.
    const removals = await Promise.allSettled(hashes.map((hash) => this.originals.remove(hash)));
    const failed = removals.find((removal) => removal.status === 'rejected');
    if (failed) throw failed.reason;
  }
}
