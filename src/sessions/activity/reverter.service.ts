import { Injectable } from '@nestjs/common';
import { HiddenSessionsRepository } from '../hidden-sessions.repository.js';
import { ANNOTATIONS, IterationObservers } from '../iterations/iteration-observers.js';
import { IterationWritesRepository } from '../iterations/iteration-writes.repository.js';
import { IterationsRepository } from '../iterations/iterations.repository.js';
import { RevisionsService } from '../revisions.service.js';
import type { SessionWrite } from '../session-writer.service.js';
import { SessionsRepository } from '../sessions.repository.js';
import {
  type Change,
  type ChangeGroup,
  ChangesRepository,
  CURRENT_COLUMNS,
} from './changes.repository.js';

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
      const current = await this.revisions.liveCurrent(session);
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
    const annotations = Object.values(ANNOTATIONS);
    const isAnnotation = ({ operation, columns }: Change): boolean =>
      operation === 'UPDATE' && columns.every((column) => annotations.includes(column));
    if (group.every(isAnnotation)) return this.changes.revert(group);

    const indices = group.flatMap(({ index }) => index ?? []).reverse();
    const wereErased = await this.iterations.findErased(key, indices);
    await (group[0].operation === 'INSERT'
      ? this.rows.erase(key, indices, { forgetFiles: true })
      : this.changes.revert(group));
    const areErased = await this.iterations.findErased(key, indices);
    write.session.erasedCount += areErased.length - wereErased.length;
    await this.observers.rewritten(write, indices);
    // They may have been erased before they had thumbnails.
    write.afterCommit.push(() => {
      this.observers.imagesCommitted(group.flatMap(({ hash }) => hash ?? []));
    });
  }
}
