import { Injectable } from '@nestjs/common';
import type { Session } from './entities/session.entity.js';
import { IterationObservers } from './iterations/iteration-observers.js';
import {
  type IterationChanges,
  IterationWritesRepository,
} from './iterations/iteration-writes.repository.js';
import {
  type Iteration,
  ITERATION_DEFAULTS,
  type IterationDraft,
  type StoredIteration,
} from './iterations/iteration.js';
import { IterationsService } from './iterations/iterations.service.js';
import { SidecarsRepository } from './iterations/sidecars.repository.js';
import { type SessionWrite, SessionWriter } from './session-writer.service.js';
import { SessionsRepository } from './sessions.repository.js';
import { AncestryService } from './tree/ancestry.service.js';

export interface Rollback {
  currentIndex: number;
  previousIndex: number | null;
  iteration: Iteration;
}

/** Changes a session's history: appends, updates, rolls back and erases. */
@Injectable()
export class RevisionsService {
  constructor(
    private readonly writer: SessionWriter,
    private readonly iterations: IterationsService,
    private readonly ancestry: AncestryService,
    private readonly sessions: SessionsRepository,
    private readonly rows: IterationWritesRepository,
    private readonly sidecars: SidecarsRepository,
    private readonly observers: IterationObservers,
  ) {}

  /** Gives the drafts the next indices. The last becomes current, unless another is named. */
  async append(
    { session, indices }: SessionWrite,
    drafts: readonly IterationDraft[],
    currentIndex: number | null = session.iterationCount + drafts.length - 1,
  ): Promise<void> {
    if (drafts.length === 0) return;
    const numbered = drafts.map((draft, offset) => ({
      ...ITERATION_DEFAULTS,
      ...draft,
      index: session.iterationCount + offset,
    }));
    for (const { index } of numbered) indices.add(index);
    await this.rows.insert(session.key, numbered);
    await this.sidecars.put(
      session.key,
      numbered.flatMap(({ index, sidecars = [] }) =>
        sidecars.map((sidecar) => ({ ...sidecar, iterationIndex: index })),
      ),
    );

    const following = numbered.filter(
      ({ followsSource, inputs }) => followsSource && inputs.length > 0,
    );
    const sources = await this.rows.followSources(session, indicesOf(following));
    const iterations = numbered.map((iteration): StoredIteration => {
      const parentIndex = sources.get(iteration.index);
      return parentIndex === undefined
        ? iteration
        : { ...iteration, parentIndex, parentBy: 'source' };
    });
    await this.observers.recorded(session.key, iterations);
    const iterationCount = session.iterationCount + iterations.length;
    const rolledBack = currentIndex === session.currentIndex && session.rolledBack;
    await this.sessions.update(session, { iterationCount, currentIndex, rolledBack });
  }

  /** Makes the same changes to each of these iterations, which were read in this write. */
  async change(
    write: SessionWrite,
    iterations: StoredIteration[],
    changes: IterationChanges,
  ): Promise<void> {
    for (const { index } of iterations) write.indices.add(index);
    await this.rows.update(write.session.key, indicesOf(iterations), changes);
    await this.observers.changed(
      write,
      iterations.map((before) => ({ before, after: { ...before, ...changes } })),
    );
    await this.sessions.update(write.session, {});
  }

  rollBack(sessionId: string, index: number): Promise<Rollback> {
    const action = { kind: 'rollback', summary: 'Rolled {sessions} back to {iterations}' } as const;
    return this.writer.write(sessionId, { action }, async ({ session, indices }) => {
      const iteration = await this.iterations.get(session, index);
      indices.add(index);
      const previousIndex = session.currentIndex;
      await this.sessions.update(session, { currentIndex: index, rolledBack: true });
      return { currentIndex: index, previousIndex, iteration };
    });
  }

  /** Whether a rollback chose the current iteration. Releases before 0.3 did not store it. */
  async isRolledBack(session: Session): Promise<boolean> {
    if (session.rolledBack !== null || session.currentIndex === null)
      return session.rolledBack ?? false;
    const current = await this.iterations.get(session, session.currentIndex);
    const latest = (await this.iterations.findLatest(session)) ?? current;
    if (latest.index <= current.index || latest.timestamp < current.timestamp) return false;
    // Erasing the newest iterations also makes an earlier one current, though nobody chose it.
    const fallback = await this.ancestry.findFallback({ session }, session.iterationCount - 1);
    return fallback?.index !== current.index || fallback.wasChosen;
  }

  /** Erases iterations that were read in this write. Their indices stay taken. */
  async erase(write: SessionWrite, iterations: StoredIteration[]): Promise<void> {
    const { session } = write;
    for (const { index } of iterations) write.indices.add(index);
    await this.rows.erase(session.key, indicesOf(iterations));
    await this.observers.erased(write, iterations);
    await this.sessions.update(session, {
      erasedCount: session.erasedCount + iterations.length,
      ...(await this.liveCurrent(write)),
    });
  }

  /** What becomes current if no live iteration is: the nearest ancestor, or else the latest. */
  async liveCurrent(
    write: SessionWrite,
  ): Promise<Pick<Session, 'currentIndex' | 'rolledBack'> | undefined> {
    const { session } = write;
    if (session.currentIndex !== null) {
      if (await this.iterations.findStored(session, session.currentIndex)) return undefined;
      const fallback = await this.ancestry.findFallback(write, session.currentIndex);
      // Erasing the tries that followed a rollback leads back to that rollback.
      if (fallback) return { currentIndex: fallback.index, rolledBack: fallback.wasChosen };
    }
    const currentIndex = (await this.iterations.findLatest(session))?.index ?? null;
    return currentIndex === session.currentIndex ? undefined : { currentIndex, rolledBack: false };
  }
}

const indicesOf = (iterations: StoredIteration[]): number[] => iterations.map(({ index }) => index);
