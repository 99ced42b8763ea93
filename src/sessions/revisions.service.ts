import { Injectable } from '@nestjs/common';
import type { Current, Session } from './entities/session.entity.js';
import { ANNOTATIONS, IterationObservers } from './iterations/iteration-observers.js';
import {
  type IterationChanges,
  IterationWritesRepository,
} from './iterations/iteration-writes.repository.js';
import { type Iteration, ITERATION_DEFAULTS, type IterationDraft } from './iterations/iteration.js';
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

    const following = numbered
      .filter(({ followsSource, inputs }) => followsSource && inputs.length > 0)
      .map(({ index }) => index);
    await this.rows.followSources(session, following);
    await this.observers.recorded(session.key, numbered);
    const iterationCount = session.iterationCount + numbered.length;
    const rolledBack = currentIndex === session.currentIndex && session.rolledBack;
    await this.sessions.update(session, { iterationCount, currentIndex, rolledBack });
  }

  /** Makes the same changes to each of these iterations, which this write has found to be live. */
  async change(write: SessionWrite, indices: number[], changes: IterationChanges): Promise<void> {
    for (const index of indices) write.indices.add(index);
    await this.rows.update(write.session.key, indices, changes);
    if (Object.keys(changes).some((field) => !(field in ANNOTATIONS))) {
      await this.observers.rewritten(write, indices);
    }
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
    const fallback = await this.ancestry.findFallback(session, session.iterationCount - 1);
    return fallback?.index !== current.index || fallback.wasChosen;
  }

  /** Erases iterations that this write has found to be live. Their indices stay taken. */
  async erase(write: SessionWrite, indices: number[]): Promise<void> {
    const { session } = write;
    if (indices.length === 0) return;
    for (const index of indices) write.indices.add(index);
    await this.rows.erase(session.key, indices);
    await this.observers.rewritten(write, indices);
    await this.sessions.update(session, {
      erasedCount: session.erasedCount + indices.length,
      ...(await this.liveCurrent(session)),
    });
  }

  /** What becomes current if no live iteration is: the nearest ancestor, or else the latest. */
  async liveCurrent(session: Session): Promise<Current | undefined> {
    if (session.currentIndex !== null) {
      if (await this.iterations.findStored(session, session.currentIndex)) return undefined;
      const fallback = await this.ancestry.findFallback(session, session.currentIndex);
      // Erasing the tries that followed a rollback leads back to that rollback.
      if (fallback) return { currentIndex: fallback.index, rolledBack: fallback.wasChosen };
    }
    const currentIndex = (await this.iterations.findLatest(session))?.index ?? null;
    return currentIndex === session.currentIndex ? undefined : { currentIndex, rolledBack: false };
  }
}
