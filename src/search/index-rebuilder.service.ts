import { setTimeout } from 'node:timers/promises';
import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { messageOf } from '../common/failure.js';
import { PentimentoError } from '../common/pentimento.error.js';
import { Database } from '../database/database.service.js';
import { Indexer } from './indexer.service.js';
import {
  INDEX_PARTS,
  type RebuildPass,
  RebuildsRepository,
} from './storage/rebuilds.repository.js';
import { RowsRepository } from './storage/rows.repository.js';

/** Few enough that a step holds the embedded engine's one connection for under 100 ms. */
const ITERATIONS_PER_STEP: Record<RebuildPass, number> = {
  words: 50,
  facets: 1024,
  identifiers: 1024,
};
const PARTS = ['words', 'facets'] as const;
const PASSES = PARTS.flatMap((part) => INDEX_PARTS[part].passes);
const RETRY_MS = 5_000;
const REPORT_EVERY_MS = 2_000;

/**
 * Rebuilds the parts of the index that another version wrote, in short transactions that each save
 * their progress. A request that needs what is missing has that rebuilt first, so it is never wrong.
 */
@Injectable()
export class IndexRebuilder implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(IndexRebuilder.name);
  private readonly complete = new Set<RebuildPass>();
  private readonly stopping = new AbortController();
  private background?: Promise<void>;
  private steps: Promise<unknown> = Promise.resolve();
  private total = 0;
  private reportedAt = 0;

  constructor(
    private readonly db: Database,
    private readonly rebuilds: RebuildsRepository,
    private readonly rows: RowsRepository,
    private readonly indexer: Indexer,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    for (const part of PARTS) await this.rebuilds.resetIfOutdated(part);
    this.total = await this.rebuilds.remaining();
    this.reportedAt = Date.now();
    this.background = this.rebuildAll();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.background;
  }

  /** Returns once a pass has indexed all of one session, or of the library. */
  async ensure(pass: RebuildPass, sessionKey?: number): Promise<void> {
    while (!this.complete.has(pass)) {
      if (this.stopping.signal.aborted) {
        throw new PentimentoError('UNAVAILABLE', 'The service is stopping; try again shortly.');
      }
      const pending = await this.rebuilds.findPending(pass, sessionKey);
      if (pending === undefined) break;
      // One at a time, so that waiting requests do not each queue a step before other callers.
      const step = this.steps.then(() => this.step(pass, pending));
      this.steps = step.catch(() => undefined);
      await step;
    }
    if (sessionKey === undefined) this.complete.add(pass);
  }

  private async rebuildAll(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted && this.complete.size < PASSES.length) {
      try {
        for (const pass of PASSES) await this.ensure(pass);
        if (this.total > 0) this.logger.log('The search index is rebuilt.');
      } catch (error) {
        if (this.stopping.signal.aborted) return;
        this.logger.warn(`The search index could not be rebuilt yet: ${messageOf(error)}`);
        await setTimeout(RETRY_MS, undefined, { signal, ref: false }).catch(() => undefined);
      }
    }
  }

  private async step(pass: RebuildPass, sessionKey: number): Promise<void> {
    await this.reportProgress();
    await this.db.transaction(async () => {
      const rebuild = await this.rebuilds.lock(pass, sessionKey);
      if (!rebuild) return;
      const indices = Array.from(
        { length: ITERATIONS_PER_STEP[pass] },
        (_, at) => rebuild.nextIndex + at,
      );
      const { iterations, read } = await this.rows.indexable(sessionKey, indices);
      await this.indexer.rebuild(pass, sessionKey, iterations);
      await this.rebuilds.advance(pass, rebuild, rebuild.nextIndex + read);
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
