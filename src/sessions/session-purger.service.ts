import { Injectable } from '@nestjs/common';
import { BackgroundJob } from '../platform/concurrency/background-job.js';
import { Database } from '../platform/database/database.service.js';
import { inNamespace } from '../platform/namespaces/namespace.js';
import { TrashRepository } from './activity/trash.repository.js';
import { HiddenSessionsRepository } from './hidden-sessions.repository.js';
import { IterationObservers } from './iterations/iteration-observers.js';
import { ImageSweeper } from './storage/image-sweeper.service.js';
import { ReleasedImagesRepository } from './storage/released-images.repository.js';

/** For what an outage or a kill left behind. */
const RETRY_MS = 30_000;

/** Removes the rows of the hidden sessions that cannot come back, in short transactions. */
@Injectable()
export class SessionPurger extends BackgroundJob {
  constructor(
    private readonly db: Database,
    private readonly hidden: HiddenSessionsRepository,
    private readonly trash: TrashRepository,
    private readonly observers: IterationObservers,
    private readonly released: ReleasedImagesRepository,
    private readonly sweeper: ImageSweeper,
  ) {
    super(RETRY_MS, 'A deleted session could not be removed yet');
  }

  /** Never rejects: what it cannot remove now is left for a later try. */
  purgeAll(): Promise<void> {
    return this.run();
  }

  protected async work(): Promise<void> {
    for (const { key, namespace } of await this.hidden.findPurgeable()) {
      await inNamespace(namespace, () =>
        this.repeat(() => this.db.transaction(() => this.removePart(key))),
      );
    }
    await this.sweeper.sweep();
  }

  /** False once the session is gone. */
  private async removePart(key: number): Promise<boolean> {
    if (!(await this.hidden.lock(key))) return false;
    if ((await this.trash.purge(key)) || (await this.observers.purging(key))) return true;
    const part = await this.hidden.findFirstPart(key);
    if (!part) {
      await this.hidden.delete(key);
      return false;
    }
    await this.trash.forgetMovedFrom(key, part);
    await this.released.add(await this.hidden.deleteIterations(key, part));
    return true;
  }
}
