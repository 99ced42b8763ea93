import { Injectable } from '@nestjs/common';
import type { InspectedImage } from '../images/image.js';
import { OriginalsService } from '../images/originals.service.js';
import { settleAll } from '../platform/concurrency/settle-all.js';
import { Database } from '../platform/database/database.service.js';
import { isOutOfSpace } from '../platform/errors/outage.js';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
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
  /** Clean-up to run once the write has committed. Its failure does not fail the write. */
  afterCommit: (() => Promise<void>)[];
}

type LockedSession = Pick<SessionWrite, 'session' | 'sessionCreated'>;

interface WriteOptions {
  createSession?: boolean;
  /** The images that the write may refer to. They are durable before it commits. */
  images?: InspectedImage[];
  /** The transaction waits for this, and fails if it does. The images are stored meanwhile. */
  after?: Promise<unknown>;
}

/** Every change to a session or its contents goes through here. */
@Injectable()
export class SessionWriter {
  constructor(
    private readonly db: Database,
    private readonly sessions: SessionsRepository,
    private readonly originals: OriginalsService,
    private readonly released: ReleasedImagesRepository,
    private readonly sweeper: ImageSweeper,
    private readonly leases: ImageLeases,
    private readonly observers: IterationObservers,
  ) {}

  async write<Result>(
    sessionId: string,
    options: WriteOptions,
    work: (write: SessionWrite) => Promise<Result>,
  ): Promise<Result> {
    const afterCommit: SessionWrite['afterCommit'] = [];
    const result = await this.commit(sessionId, options, (locked) =>
      work({ ...locked, afterCommit }),
    );
    const hashes = options.images?.map(({ facts }) => facts.hash) ?? [];
    if (hashes.length > 0) this.observers.imagesCommitted(hashes);
    await Promise.allSettled(afterCommit.map((cleanUp) => cleanUp()));
    return result;
  }

  /** One write to two sessions, of which the second is made if it is new. */
  writeBoth<Result>(
    firstId: string,
    secondId: string,
    work: (first: SessionWrite, second: SessionWrite) => Promise<Result>,
  ): Promise<Result> {
    // Locked in the order of their ids, so that two such writes never wait for each other.
    return firstId < secondId
      ? this.write(firstId, {}, async (first) =>
          work(first, { ...first, ...(await this.lock(secondId, true)) }),
        )
      : this.write(secondId, { createSession: true }, async (second) =>
          work({ ...second, ...(await this.lock(firstId, false)) }, second),
        );
  }

  private commit<Result>(
    sessionId: string,
    { createSession = false, images = [], after }: WriteOptions,
    work: (locked: LockedSession) => Promise<Result>,
  ): Promise<Result> {
    const hashes = images.map(({ facts }) => facts.hash);
    return this.leases.withLease(hashes, async () => {
      try {
        // Outside the transaction, so that nobody waits on a lock while a large file is written.
        await settleAll(images.map((image) => this.originals.keep(image)));
        await after;
        return await this.db.transaction(async () => {
          const locked = await this.lock(sessionId, createSession);
          if (images.length > 0) {
            await this.released.blockRemoval();
            // A sweep may have removed an image since it was stored. None can until the commit.
            await this.originals.keepIfGone(...images);
          }
          return work(locked);
        });
      } catch (error) {
        if (images.length > 0) await this.releaseImages(hashes, error);
        throw error;
      }
    });
  }

  private async lock(sessionId: string, createSession: boolean): Promise<LockedSession> {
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
    // In an outage the caller should not also wait for a sweep that is bound to fail.
    const isRefusal = failure instanceof PentimentoError && failure.code !== 'UNAVAILABLE';
    // If the database is what failed, the files stay behind as orphans, which lose nothing.
    await this.released.add(hashes).then(
      () => (isRefusal || isOutOfSpace(failure) ? this.sweeper.sweep() : undefined),
      () => undefined,
    );
  }
}
