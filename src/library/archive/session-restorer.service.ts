import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { codeOf } from '../../platform/errors/failure.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { ActionLog } from '../../sessions/activity/action-log.service.js';
import { HiddenSessionsRepository } from '../../sessions/hidden-sessions.repository.js';
import { IterationObservers } from '../../sessions/iterations/iteration-observers.js';
import { IterationWritesRepository } from '../../sessions/iterations/iteration-writes.repository.js';
import { SidecarsRepository } from '../../sessions/iterations/sidecars.repository.js';
import { SessionPurger } from '../../sessions/session-purger.service.js';
import { SessionsRepository } from '../../sessions/sessions.repository.js';
import type { ConfirmLease } from '../../sessions/storage/image-leases.service.js';
import type { Spooled } from '../files/spool.js';
import { ArchiveRepository } from './archive.repository.js';
import { type IterationRecord, readPage } from './format/records.js';
import type { PlannedSession } from './restore-planner.service.js';

const UNIQUE_VIOLATION = '23505';

/** Fills a hidden session a page at a time, and then gives it its id in one transaction. */
@Injectable()
export class SessionRestorer {
  constructor(
    private readonly db: Database,
    private readonly archive: ArchiveRepository,
    private readonly hidden: HiddenSessionsRepository,
    private readonly rows: IterationWritesRepository,
    private readonly sidecars: SidecarsRepository,
    private readonly observers: IterationObservers,
    private readonly log: ActionLog,
    private readonly sessions: SessionsRepository,
    private readonly purger: SessionPurger,
  ) {}

  /** With a key of its own, the session shares no receipt or cache with the one that it replaces. */
  async restore(
    planned: PlannedSession,
    { sidecars, dropped }: { sidecars: Map<string, Spooled>; dropped: Set<string> },
    confirmLease: ConfirmLease,
  ): Promise<void> {
    const key = await this.hidden.stage(planned.record);
    try {
      for (const { read } of planned.pages) {
        const page = readPage(await read()).map((iteration) => withoutImages(iteration, dropped));
        await this.db.transaction(() => this.writePage(key, page));
        await this.writeSidecars(key, page, sidecars);
      }
      await this.publish(key, planned, confirmLease);
    } catch (error) {
      // If the database is what failed, the purger finds the session once this restore's lease is gone.
      await this.hidden.abandon(key).then(
        () => this.purger.purgeAll(),
        () => undefined,
      );
      throw error;
    }
  }

  private async writePage(key: number, page: IterationRecord[]): Promise<void> {
    await this.rows.insert(key, page);
    await this.archive.addLabelsAndErasedCount(key, page);
    const live = page.filter(({ erased }) => !erased);
    if (live.length > 0) await this.observers.recorded(key, live);
  }

  /** The session that had the id goes to the trash. */
  private publish(
    key: number,
    { record: { id }, existing }: PlannedSession,
    confirmLease: ConfirmLease,
  ): Promise<void> {
    const action = { kind: 'restore', summary: 'Restored {sessions} from an archive' } as const;
    const changed = new PentimentoError(
      'CONFLICT',
      `Session '${id}' was changed during the restore, which stopped there; run it again.`,
    );
    return this.log.record(action, async ({ sessions }) => {
      const session = await this.sessions.lock(id);
      const isAsPlanned =
        session?.key === existing?.key &&
        session?.updatedAt.getTime() === existing?.updatedAt.getTime();
      if (session && !isAsPlanned) throw changed;
      await confirmLease();
      if (session) await this.hidden.discard(session.key);
      await this.hidden.reveal(key, id).catch((error: unknown) => {
        throw codeOf(error) === UNIQUE_VIOLATION ? changed : error;
      });
      sessions.push({ key, id });
    });
  }

  private async writeSidecars(
    key: number,
    page: IterationRecord[],
    spooled: Map<string, Spooled>,
  ): Promise<void> {
    for (const { index: iterationIndex, sidecars } of page) {
      for (const { name, hash } of sidecars) {
        const bytes = await spooled.get(hash)?.read();
        if (bytes) await this.sidecars.put(key, [{ iterationIndex, name, bytes }]);
      }
    }
  }
}

function withoutImages(iteration: IterationRecord, hashes: Set<string>): IterationRecord {
  const inputs = iteration.inputs.map(({ image, ...input }) =>
    image && !hashes.has(image.hash) ? { ...input, image } : input,
  );
  const isDropped = iteration.image && hashes.has(iteration.image.hash);
  return { ...iteration, inputs, ...(isDropped && { image: null, imageHash: null }) };
}
