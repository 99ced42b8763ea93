import { Injectable } from '@nestjs/common';
import { OriginalsService } from '../../images/originals.service.js';
import { PreviewsService } from '../../images/previews.service.js';
import { BackgroundJob } from '../../platform/concurrency/background-job.js';
import { ReleasedImagesRepository } from './released-images.repository.js';

/** Small, because recording waits while a batch is removed. */
const BATCH = 100;
/** For what an outage or another process's death left behind. */
const RETRY_MS = 30_000;

/** Removes the released images that no iteration holds any more. */
@Injectable()
export class ImageSweeper extends BackgroundJob {
  constructor(
    private readonly released: ReleasedImagesRepository,
    private readonly originals: OriginalsService,
    private readonly previews: PreviewsService,
  ) {
    super(RETRY_MS, 'Unused images could not be removed yet');
  }

  /** Never rejects: what it cannot remove now is left for the next sweep. */
  sweep(): Promise<void> {
    return this.run();
  }

  protected async work(): Promise<void> {
    await this.repeat(() => this.sweepBatch());
    await this.repeat(async () => (await this.originals.deleteRetired(BATCH)) === BATCH);
  }

  private async sweepBatch(): Promise<boolean> {
    if (!(await this.released.canSweep())) return false;
    const taken = await this.released.sweepBatch(BATCH, async (hashes) => {
      await this.previews.forget(hashes);
      await this.originals.remove(hashes);
    });
    return taken === BATCH;
  }
}
