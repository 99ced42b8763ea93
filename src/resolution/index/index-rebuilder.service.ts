import { setTimeout } from 'node:timers/promises';
import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { messageOf } from '../../platform/errors/failure.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { LIMITS } from '../../platform/limits.js';
import { inNamespace } from '../../platform/namespaces/namespace.js';
import { IterationsRepository } from '../../sessions/iterations/iterations.repository.js';
import { Indexer } from './indexer.service.js';
import { RebuildsRepository } from './rebuilds.repository.js';

const RETRY_MS = 5_000;
const REPORT_EVERY_MS = 2_000;

/**
 * Rebuilds an index that another version wrote, in short transactions that each save
 * their progress. A request that needs what is missing has that rebuilt first, so it is never wrong.
 */
@Injectable()
export class IndexRebuilder implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(IndexRebuilder.name);
  private isComplete = false;
  private readonly stopping = new AbortController();
  private background?: Promise<void>;
  private steps: Promise<unknown> = Promise.resolve();
  private total = 0;
  private reportedAt = 0;

  constructor(
    private readonly db: Database,
    private readonly rebuilds: RebuildsRepository,
    private readonly iterations: IterationsRepository,
    private readonly indexer: Indexer,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.rebuilds.resetIfOutdated();
    this.total = await this.rebuilds.remaining();
    this.reportedAt = Date.now();
    this.background = this.rebuildAll();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.background;
  }

  /** Returns once all of one session, of this namespace or of every one is indexed. */
  async ensure(scope: number | 'namespace' | 'all' = 'namespace'): Promise<void> {
    while (!this.isComplete) {
      if (this.stopping.signal.aborted) {
        throw new PentimentoError('UNAVAILABLE', 'The service is stopping; try again shortly.');
      }
      const pending = await this.rebuilds.findPending(scope);
      if (pending === undefined) break;
      // One at a time, so that waiting requests do not each queue a step before other callers.
      const step = this.steps.then(() =>
        inNamespace(pending.namespace, () => this.step(pending.key)),
      );
      this.steps = step.catch(() => undefined);
      await step;
    }
    if (scope === 'all') this.isComplete = true;
  }

  private async rebuildAll(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted && !this.isComplete) {
      try {
        await this.ensure('all');
        if (this.total > 0) this.logger.log('The search index is rebuilt.');
      } catch (error) {
        if (this.stopping.signal.aborted) return;
        this.logger.warn(`The search index could not be rebuilt yet: ${messageOf(error)}`);
        await setTimeout(RETRY_MS, undefined, { signal, ref: false }).catch(() => undefined);
      }
    }
  }

  private async step(sessionKey: number): Promise<void> {
    await this.reportProgress();
    await this.db.transaction(async () => {
      const rebuild = await this.rebuilds.lock(sessionKey);
      if (!rebuild) return;
      const indices = Array.from({ length: LIMITS.pageItems }, (_, at) => rebuild.nextIndex + at);
      const part = await this.iterations.findStoredPart(sessionKey, indices);
      // Those that were written since the index was emptied have rows already.
      await this.indexer.replace(sessionKey, part.rows);
      await this.rebuilds.advance(rebuild, rebuild.nextIndex + part.indices.length);
    });
  }

  private async reportProgress(): Promise<void> {
    if (Date.now() - this.reportedAt < REPORT_EVERY_MS) return;
    this.reportedAt = Date.now();
    const left = await this.rebuilds.remaining();
    // Iterations that are recorded meanwhile are read too.
    const percent = Math.floor(100 - (100 * left) / Math.max(left, this.total, 1));
    this.logger.log(`Rebuilding the search index: ${percent}% done.`);
  }
}
