import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { ImageFacts } from '../../images/image.js';
import { OriginalsService } from '../../images/originals.service.js';
import { LIMITS } from '../../platform/common/limits.js';
import { Semaphore } from '../../platform/common/semaphore.js';
import { settleAll } from '../../platform/common/settle-all.js';
import { Settings } from '../../platform/config/settings.js';
import { IterationObservers } from '../../sessions/iteration-observers.js';
import { imagesHeldBy } from '../../sessions/iteration.js';
import { ImageLeases } from '../../sessions/storage/image-leases.service.js';
import { ReleasedImagesRepository } from '../../sessions/storage/released-images.repository.js';
import type { RestoreReportDto } from './archive.dto.js';
import { readArchive } from './format/read-archive.js';
import { readPage } from './format/records.js';
import { ImageUseRepository } from './image-use.repository.js';
import type { OnConflict } from './on-conflict.js';
import { RestorePlanner } from './restore-planner.service.js';
import { SessionRestorer } from './session-restorer.service.js';
import { type Extent, Spool } from '../files/spool.js';

const MIN_IMAGE_COST = LIMITS.imageBytes / 8;

@Injectable()
export class RestoreService {
  private readonly imageSemaphore = new Semaphore(LIMITS.imageBytes, Infinity);

  constructor(
    private readonly planner: RestorePlanner,
    private readonly imageUse: ImageUseRepository,
    private readonly sessions: SessionRestorer,
    private readonly observers: IterationObservers,
    private readonly leases: ImageLeases,
    private readonly released: ReleasedImagesRepository,
    private readonly originals: OriginalsService,
    private readonly settings: Settings,
  ) {}

  /** Nothing changes until the whole archive has been read and found valid. */
  restore(source: Readable, onConflict: OnConflict): Promise<RestoreReportDto> {
    return Spool.use(this.settings, async (spool) => {
      const { sessions, images, sidecars, missingImages } = await readArchive(source, (bytes) =>
        spool.append(bytes),
      );
      const plan = await this.planner.plan(sessions, spool, onConflict);
      const hashes = [...images.keys()];
      await this.leases.withLeaseOnAll(async (confirmLease) => {
        for (const session of plan) {
          const isWritten = session.outcome === 'restored' || session.outcome === 'replaced';
          for (const extent of session.pages) {
            const held = readPage(await spool.read(extent)).flatMap(imagesHeldBy);
            await this.storeImages(isWritten ? held : await this.filterHeld(held), images, spool);
          }
          if (isWritten) await this.sessions.restore(session, sidecars, spool, confirmLease);
        }
      });
      this.observers.imagesCommitted(hashes);
      return {
        sessions: plan.map(({ record: { id, iterationCount }, erasedCount, outcome }) => ({
          id,
          iterationCount,
          ...(erasedCount > 0 && { erasedCount }),
          outcome,
        })),
        missingImages: missingImages.length,
      };
    });
  }

  /** A skipped session's images replace lost ones, but those of erased iterations stay out. */
  private async filterHeld(images: ImageFacts[]): Promise<ImageFacts[]> {
    const uses = await this.imageUse.findUses(images.map(({ hash }) => hash));
    return images.filter(({ hash }) => uses.get(hash)?.held);
  }

  /** Takes what it stores out of `unstored`. */
  private async storeImages(
    images: ImageFacts[],
    unstored: Map<string, Extent>,
    spool: Spool,
  ): Promise<void> {
    const pending = images.flatMap((facts) => {
      const extent = unstored.get(facts.hash);
      return extent && unstored.delete(facts.hash) ? [{ facts, extent }] : [];
    });
    if (pending.length === 0) return;
    // Released first, so that they are swept if the restore is killed before a session holds them.
    await this.released.add(pending.map(({ facts }) => facts.hash));
    await settleAll(
      pending.map(({ facts, extent }) =>
        this.imageSemaphore.run(Math.max(extent.length, MIN_IMAGE_COST), async () =>
          this.originals.keep({ facts, bytes: await spool.read(extent) }),
        ),
      ),
    );
  }
}
