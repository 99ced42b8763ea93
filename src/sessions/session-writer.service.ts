import { Injectable } from '@nestjs/common';
import type { InspectedImage } from '../images/image.js';
import { OriginalsService } from '../images/originals.service.js';
import { Database } from '../platform/database/database.service.js';
import { isOutOfSpace } from '../platform/errors/outage.js';
import { isRefusal } from '../platform/errors/pentimento.error.js';
import { ActionLog, type Subject } from './activity/action-log.service.js';
import type { ActionDescription } from './activity/action.js';
import type { Session } from './entities/session.entity.js';
import { IterationObservers } from './iterations/iteration-observers.js';
import { sessionNotFound } from './session-errors.js';
import { SessionsRepository } from './sessions.repository.js';
import { ImageLeases } from './storage/image-leases.service.js';
import { ImageSweeper } from './storage/image-sweeper.service.js';
import { ReleasedImagesRepository } from './storage/released-images.repository.js';

/** A transaction in which one session is locked against every other writer. */
export interface SessionWrite {
  session: Session;
  sessionCreated: boolean;
  /** The iterations that the action's summary counts. */
  indices: Set<number>;
  /** Clean-up to run, in order, once the write has committed. Its failure does not fail the write. */
  afterCommit: (() => Promise<void> | void)[];
}

interface WriteOptions {
  /** Null only for what no user did, which is not logged. */
  action: ActionDescription | null;
  /** The images that the write may refer to. They are durable before it commits. */
  images?: InspectedImage[];
  /** The transaction waits for this, and fails if it does. The images are stored meanwhile. */
  after?: Promise<unknown>;
}

export async function cleanUp(afterCommit: SessionWrite['afterCommit']): Promise<void> {
  for (const task of afterCommit) await Promise.allSettled([Promise.resolve().then(task)]);
}

/** Every change to a session or its contents goes through here, and can be undone. */
@Injectable()
export class SessionWriter {
  constructor(
    private readonly db: Database,
    private readonly log: ActionLog,
    private readonly sessions: SessionsRepository,
    private readonly originals: OriginalsService,
    private readonly released: ReleasedImagesRepository,
    private readonly sweeper: ImageSweeper,
    private readonly leases: ImageLeases,
    private readonly observers: IterationObservers,
  ) {}

  write<Result>(
    sessionId: string,
    { createSession = false, ...options }: WriteOptions & { createSession?: boolean },
    work: (write: SessionWrite) => Promise<Result>,
  ): Promise<Result> {
    return this.commit(options, async (subject, afterCommit) => {
      const locked = await this.lock(sessionId, createSession);
      subject.sessions.push(locked.session);
      if (options.images?.length) {
        await this.released.blockRemoval();
        // A sweep may have removed an image since it was stored. None can until the commit.
        await this.originals.keepIfGone(...options.images);
      }
      return work({ ...locked, indices: subject.indices, afterCommit });
    });
  }

  /** One write to two sessions, of which the second is made if it is new. */
  writeBoth<Result>(
    firstId: string,
    secondId: string,
    action: ActionDescription,
    work: (first: SessionWrite, second: SessionWrite) => Promise<Result>,
  ): Promise<Result> {
    return this.commit({ action }, async ({ sessions, indices }, afterCommit) => {
      // Locked in the order of their ids, so that two such writes never wait for each other.
      const early = secondId < firstId ? await this.lock(secondId, true) : undefined;
      const first = await this.lock(firstId, false);
      const second = early ?? (await this.lock(secondId, true));
      sessions.push(first.session, second.session);
      return work(
        { ...first, indices, afterCommit },
        { ...second, indices: new Set(), afterCommit },
      );
    });
  }

  private async commit<Result>(
    { action, images = [], after }: WriteOptions,
    work: (subject: Subject, afterCommit: SessionWrite['afterCommit']) => Promise<Result>,
  ): Promise<Result> {
    const afterCommit: SessionWrite['afterCommit'] = [];
    const hashes = images.map(({ facts }) => facts.hash);
    const result = await this.leases.withLease(hashes, async () => {
      try {
        // Outside the transaction, so that nobody waits on a lock while a large file is written.
        await this.originals.keep(...images);
        await after;
        return await (action
          ? this.log.record(action, (subject) => work(subject, afterCommit))
          : this.db.transaction(() => work({ sessions: [], indices: new Set() }, afterCommit)));
      } catch (error) {
        if (images.length > 0) await this.releaseImages(hashes, error);
        throw error;
      }
    });
    if (hashes.length > 0) this.observers.imagesCommitted(hashes);
    await cleanUp(afterCommit);
    return result;
  }

  private async lock(
    sessionId: string,
    createSession: boolean,
  ): Promise<Pick<SessionWrite, 'session' | 'sessionCreated'>> {
    // Retries when another writer creates the session between the two statements.
    for (;;) {
      const existing = await this.sessions.lock(sessionId);
      if (existing) return { session: existing, sessionCreated: false };
      if (!createSession) throw sessionNotFound(sessionId);
      const created = await this.sessions.insert(sessionId, sessionId);
      if (created) return { session: created, sessionCreated: true };
    }
  }

  private async releaseImages(hashes: string[], failure: unknown): Promise<void> {
    try {
      await this.released.add(hashes);
      // In an outage the caller should not also wait for a sweep that is bound to fail.
      if (isRefusal(failure) || isOutOfSpace(failure)) await this.sweeper.sweep();
    } catch {
      // The database is what failed. The files stay behind as orphans, which lose nothing.
    }
  }
}
