import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { ImageFacts } from '../../images/image.js';
import { OriginalsService } from '../../images/originals.service.js';
import { Semaphore } from '../../platform/concurrency/semaphore.js';
import { settleAll } from '../../platform/concurrency/settle-all.js';
import { Settings } from '../../platform/config/settings.js';
import { LIMITS } from '../../platform/limits.js';
import { toSessionDto } from '../../sessions/dto/session.dto.js';
import { IterationObservers } from '../../sessions/iterations/iteration-observers.js';
import { imagesHeldBy } from '../../sessions/iterations/iteration.js';
import { ImageLeases } from '../../sessions/storage/image-leases.service.js';
import { ReleasedImagesRepository } from '../../sessions/storage/released-images.repository.js';
import { Spool, type Spooled } from '../files/spool.js';
import type { RestoreQuery, RestoreReportDto } from './archive.dto.js';
import { readArchive } from './format/read-archive.js';
import { readPage } from './format/records.js';
import { ImageUseRepository } from './image-use.repository.js';
import { type PlannedSession, RestorePlanner } from './restore-planner.service.js';
import { SessionRestorer } from './session-restorer.service.js';

/** Counting small images as this large keeps the number of writes at once to eight. */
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
  restore(source: Readable, query: RestoreQuery, isKeeper: boolean): Promise<RestoreReportDto> {
    return Spool.use(this.settings, async (spool) => {
      const { sessions, images, sidecars, missingImages } = await readArchive(source, (bytes) =>
        spool.append(bytes),
      );
      const plan = await this.planner.plan(sessions, query);
      const report = { sessions: plan.map(reportOn), missingImages: missingImages.length };
      if (query.dryRun) return report;

      // Naming a picture without bringing it would open that of another namespace.
      const dropped = new Set(isKeeper ? [] : missingImages);
      const hashes = [...images.keys()];
      await this.leases.withLeaseOnAll(async (confirmLease) => {
        for (const session of plan) {
          const isWritten = session.outcome === 'restored' || session.outcome === 'replaced';
          for (const { read } of session.pages) {
            const held = readPage(await read()).flatMap(imagesHeldBy);
            await this.storeImages(isWritten ? held : await this.filterHeld(held), images);
          }
          if (isWritten) await this.sessions.restore(session, { sidecars, dropped }, confirmLease);
        }
      });
      this.observers.imagesCommitted(hashes);
      return report;
    });
  }

  /** For a session that is not restored: its images may mend the library's, but add none. */
  private async filterHeld(images: ImageFacts[]): Promise<ImageFacts[]> {
    const uses = await this.imageUse.findUses(images.map(({ hash }) => hash));
    return images.filter(({ hash }) => uses.get(hash)?.held);
  }

  /** Takes what it stores out of `unstored`. */
  private async storeImages(images: ImageFacts[], unstored: Map<string, Spooled>): Promise<void> {
    const pending = images.flatMap((facts) => {
      const spooled = unstored.get(facts.hash);
      return spooled && unstored.delete(facts.hash) ? [{ facts, spooled }] : [];
    });
    if (pending.length === 0) return;
    // Released first, so that they are swept if the restore is killed before a session holds them.
    await this.released.add(pending.map(({ facts }) => facts.hash));
    await settleAll(
      pending.map(({ facts, spooled }) =>
        this.imageSemaphore.run(Math.max(spooled.byteLength, MIN_IMAGE_COST), async () =>
          this.originals.keep({ facts, bytes: await spooled.read() }),
        ),
      ),
    );
  }
}

function reportOn(planned: PlannedSession): RestoreReportDto['sessions'][number] {
  const { record, erasedCount, outcome, existing } = planned;
  const isInTheWay = existing && (outcome === 'replaced' || outcome === 'conflict');
  return {
    id: record.id,
    iterationCount: record.iterationCount,
    ...(erasedCount > 0 && { erasedCount }),
    outcome,
    ...(isInTheWay && { replaces: toSessionDto(existing) }),
  };
}
