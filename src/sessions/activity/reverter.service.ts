import { Injectable } from '@nestjs/common';
import { HiddenSessionsRepository } from '../hidden-sessions.repository.js';
import { IterationObservers } from '../iterations/iteration-observers.js';
import { IterationWritesRepository } from '../iterations/iteration-writes.repository.js';
import type { StoredIteration } from '../iterations/iteration.js';
import { IterationsRepository } from '../iterations/iterations.repository.js';
import { RevisionsService } from '../revisions.service.js';
import type { SessionWrite } from '../session-writer.service.js';
import { SessionsRepository } from '../sessions.repository.js';
import { type ChangeGroup, ChangesRepository, CURRENT_COLUMNS } from './changes.repository.js';

export interface Reversal extends SessionWrite {
  /** The session is only hidden, and its rows are left as they are. */
  isMade: boolean;
  keepsCurrent: boolean;
}

/** Replays logged changes backwards, and keeps what is derived from the rows in step. */
@Injectable()
export class Reverter {
  constructor(
    private readonly changes: ChangesRepository,
    private readonly sessions: SessionsRepository,
    private readonly hidden: HiddenSessionsRepository,
    private readonly iterations: IterationsRepository,
    private readonly rows: IterationWritesRepository,
    private readonly observers: IterationObservers,
    private readonly revisions: RevisionsService,
  ) {}

  async revert(steps: string[], writes: Reversal[]): Promise<void> {
    const made = writes.filter(({ isMade }) => isMade).map(({ session }) => session.key);
    for (const key of made) await this.hidden.discard(key);
    const byKey = new Map(writes.map((write) => [write.session.key, write]));
    for (const step of steps) {
      for await (const group of this.changes.inReverse(step, made)) {
        const write = byKey.get(group[0].sessionKey);
        if (write) await this.revertGroup(write, group);
      }
    }
    await this.changes.dropOldValues(steps);

    for (const write of writes) {
      const { key, erasedCount } = write.session;
      const [session = write.session] = await this.sessions.lockAll({ keys: [key] });
      const current = await this.revisions.liveCurrent({ ...write, session });
      await this.sessions.update(session, { erasedCount, ...current });
    }
  }

  /** The row of a session or an iteration is never deleted, as its key or index stays taken. */
  private revertGroup(write: Reversal, group: ChangeGroup): Promise<void> {
    const [{ table, operation, sessionKey }] = group;
    if (table === 'iterations') return this.revertIterations(write, group);
    if (table === 'sessions' && operation === 'INSERT') return this.hidden.discard(sessionKey);
    return this.changes.revert(group, write.keepsCurrent ? CURRENT_COLUMNS : []);
  }

  private async revertIterations(write: Reversal, group: ChangeGroup): Promise<void> {
    const { key } = write.session;
    const indices = group.flatMap(({ index }) => index ?? []).reverse();
    const read = async (): Promise<Map<number, StoredIteration>> =>
      new Map((await this.iterations.findStored(key, indices)).map((row) => [row.index, row]));

    const was = await read();
    await (group[0].operation === 'INSERT'
      ? this.rows.erase(key, indices, { forgetFiles: true })
      : this.changes.revert(group));
    const now = await read();

    const changed = [...now.values()].flatMap((after) => {
      const before = was.get(after.index);
      return before ? { before, after } : [];
    });
    await this.observers.changed(write, changed);
    await this.observers.erased(
      write,
      [...was.values()].filter(({ index }) => !now.has(index)),
    );
    const returned = [...now.values()].filter(({ index }) => !was.has(index));
    await this.observers.recorded(key, returned);
    write.session.erasedCount += was.size - now.size;
    // They may have been erased before they had thumbnails.
    const hashes = [...now.values()].flatMap(({ index, image }) =>
      image && image.hash !== was.get(index)?.image?.hash ? image.hash : [],
    );
    write.afterCommit.push(() => {
      this.observers.imagesCommitted(hashes);
    });
  }
}
