import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../common/pentimento.error.js';
import { HOLD_SECONDS, ImageHoldsRepository } from './image-holds.repository.js';
import { ImageSweeper } from './image-sweeper.service.js';
import { ReleasedImagesRepository } from './released-images.repository.js';

const RENEW_MS = (HOLD_SECONDS * 1000) / 4;

/** Throws if the hold has lapsed. If not, no image is removed until this transaction ends. */
export type ConfirmHold = () => Promise<void>;

/** Tells every process which images are in use by work that has not committed. */
@Injectable()
export class ImageHolds {
  constructor(
    private readonly holds: ImageHoldsRepository,
    private readonly released: ReleasedImagesRepository,
    private readonly sweeper: ImageSweeper,
  ) {}

  /** While `work` runs, these images are not taken for orphans. */
  some<Result>(hashes: string[], work: () => Promise<Result>): Promise<Result> {
    return hashes.length === 0 ? work() : this.during(hashes, work);
  }

  /** While `work` runs, no image is removed or taken for an orphan. */
  async all<Result>(work: (confirm: ConfirmHold) => Promise<Result>): Promise<Result> {
    try {
      return await this.during(null, async (id) => {
        await this.released.awaitRemoval();
        return work(() => this.confirm(id));
      });
    } finally {
      void this.sweeper.sweep();
    }
  }

  private async during<Result>(
    hashes: string[] | null,
    work: (id: string) => Promise<Result>,
  ): Promise<Result> {
    const id = randomUUID();
    await this.holds.insert(id, hashes);
    // A hold that can be neither renewed nor ended lapses by itself.
    const renewal = setInterval(() => void this.holds.renew(id).catch(() => false), RENEW_MS);
    try {
      return await work(id);
    } finally {
      clearInterval(renewal);
      await this.holds.delete(id).catch(() => undefined);
    }
  }

  private async confirm(id: string): Promise<void> {
    await this.released.holdOffRemoval();
    if (await this.holds.renew(id)) return;
    throw new PentimentoError('UNAVAILABLE', 'The database was out of reach part way; try again.');
  }
}
