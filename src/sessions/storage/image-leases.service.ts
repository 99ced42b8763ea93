import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { LEASE_SECONDS, ImageLeasesRepository } from './image-leases.repository.js';
import { ImageSweeper } from './image-sweeper.service.js';
import { ReleasedImagesRepository } from './released-images.repository.js';

const RENEW_MS = (LEASE_SECONDS * 1000) / 4;

/** Throws if the lease has expired. If not, no image is removed until this transaction ends. */
export type ConfirmLease = () => Promise<void>;

/** Tells every process which images are in use by work that has not committed. */
@Injectable()
export class ImageLeases {
  constructor(
    private readonly leases: ImageLeasesRepository,
    private readonly released: ReleasedImagesRepository,
    private readonly sweeper: ImageSweeper,
  ) {}

  /** While `work` runs, these images are not counted as orphans. */
  withLease<Result>(hashes: string[], work: () => Promise<Result>): Promise<Result> {
    return hashes.length === 0 ? work() : this.lease(hashes, work);
  }

  /** While `work` runs, no image is removed or counted as an orphan. */
  async withLeaseOnAll<Result>(work: (confirm: ConfirmLease) => Promise<Result>): Promise<Result> {
    try {
      return await this.lease(null, async (id) => {
        // Waits for a batch that some process began to remove before the lease was taken.
        await this.released.withoutRemoval(() => Promise.resolve());
        return work(() => this.confirm(id));
      });
    } finally {
      void this.sweeper.sweep();
    }
  }

  private async lease<Result>(
    hashes: string[] | null,
    work: (id: string) => Promise<Result>,
  ): Promise<Result> {
    const id = randomUUID();
    await this.leases.insert(id, hashes);
    // A lease that can be neither renewed nor ended expires by itself.
    const renewal = setInterval(() => void this.leases.renew(id).catch(() => false), RENEW_MS);
    try {
      return await work(id);
    } finally {
      clearInterval(renewal);
      await this.leases.delete(id).catch(() => undefined);
    }
  }

  private async confirm(id: string): Promise<void> {
    await this.released.blockRemoval();
    if (await this.leases.renew(id)) return;
    throw new PentimentoError('UNAVAILABLE', 'The database was out of reach part way; try again.');
  }
}
