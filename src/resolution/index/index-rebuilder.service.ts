import { Injectable, Logger } from '@nestjs/common';
import { BackgroundJob } from '../../platform/concurrency/background-job.js';
import { Semaphore } from '../../platform/concurrency/semaphore.js';
import { Database } from '../../platform/database/database.service.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { inNamespace } from '../../platform/namespaces/namespace.js';
import {
  type IterationObserver,
  IterationObservers,
} from '../../sessions/iterations/iteration-observers.js';
import { IterationsRepository } from '../../sessions/iterations/iterations.repository.js';
import type { SessionWrite } from '../../sessions/session-writer.service.js';
import { Indexer } from './indexer.service.js';
import { type Rebuild, RebuildsRepository } from './rebuilds.repository.js';
import { WordsRepository } from './words.repository.js';

/** For what an outage or another replica's kill left behind. */
const RETRY_MS = 30_000;
const REPORT_EVERY_MS = 2_000;

/**
 * Rebuilds what a write changed, and all that another version wrote, in short transactions that each
 * save their progress. A request that needs what is out of date has that rebuilt first.
 */
@Injectable()
export class IndexRebuilder extends BackgroundJob implements IterationObserver {
  private readonly progress = new Logger(IndexRebuilder.name);
  /** One at a time, so that waiting requests do not each queue a step before other callers. */
  private readonly steps = new Semaphore(1, Infinity);
  /** How many iterations were left to index at the start, until they are done. */
  private total = 0;
  private reportedAt = 0;

  constructor(
    private readonly db: Database,
    private readonly rebuilds: RebuildsRepository,
    private readonly iterations: IterationsRepository,
    private readonly indexer: Indexer,
    private readonly words: WordsRepository,
    observers: IterationObservers,
  ) {
    super(RETRY_MS, 'The search index could not be rebuilt yet');
    observers.register(this);
  }

  protected override async prepare(): Promise<void> {
    await this.rebuilds.resetIfOutdated();
    this.total = await this.rebuilds.remaining();
    this.reportedAt = Date.now();
  }

  /** The write only notes them, since indexing would take most of its transaction's time. */
  async rewritten({ session, afterCommit }: SessionWrite, indices: number[]): Promise<void> {
    const rebuild = await this.rebuilds.add(session.key, indices);
    afterCommit.push(async () => {
      for (let isDone = false; !isDone;) isDone = await this.step(rebuild);
    });
  }

  /** Returns once all of one session, of this namespace or of every one is indexed. */
  async ensure(scope: number | 'namespace' | 'all' = 'namespace'): Promise<void> {
    for (;;) {
      const pending = await this.rebuilds.findPending(scope);
      if (!pending) return;
      await this.steps.run(1, () => inNamespace(pending.namespace, () => this.step(pending)));
    }
  }

  protected async work(): Promise<void> {
    try {
      await this.ensure('all');
      if (this.total > 0) this.progress.log('The search index is rebuilt.');
      this.total = 0;
    } catch (error) {
      if (!this.isStopped) throw error;
    }
  }

  /** True once the rebuild is done. */
  private async step(rebuild: Rebuild): Promise<boolean> {
    if (this.isStopped) {
      throw new PentimentoError('UNAVAILABLE', 'The service is stopping; try again shortly.');
    }
    await this.reportProgress();
    const { sessionKey } = rebuild;
    const { released, isLast } = await this.db.transaction(async () => {
      const { indices, isLast } = await this.rebuilds.takeStep(rebuild);
      const live = await this.iterations.findStored(sessionKey, indices);
      return { released: await this.indexer.replace(sessionKey, indices, live), isLast };
    });
    // Two steps that release a word at once each see the other's use of it, until they commit.
    if (released.length > 0) await this.db.transaction(() => this.words.removeUnused(released));
    return isLast;
  }

  private async reportProgress(): Promise<void> {
    if (this.total === 0 || Date.now() - this.reportedAt < REPORT_EVERY_MS) return;
    this.reportedAt = Date.now();
    const left = await this.rebuilds.remaining();
    // Iterations that are changed meanwhile count too.
    const percent = Math.floor(100 - (100 * left) / Math.max(left, this.total, 1));
    this.progress.log(`Rebuilding the search index: ${percent}% done.`);
  }
}
