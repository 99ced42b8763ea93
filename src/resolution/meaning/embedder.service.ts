import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Piscina } from 'piscina';
import { chunks } from '../../platform/collections/chunks.js';
import { Settings } from '../../platform/config/settings.js';
import { messageOf } from '../../platform/errors/failure.js';
import type { EmbeddingJob } from './embedder.worker.js';
import { fetchModel } from './model-files.js';

export const MODEL_STATES = ['off', 'fetching', 'ready', 'failed'] as const;

export interface ModelStatus {
  state: (typeof MODEL_STATES)[number];
  folder?: string;
  /** Why the model cannot be used, as a clause. */
  problem?: string;
}

/** Callers take turns by the job, so a reference never waits long behind a whole session. */
const TEXTS_PER_JOB = 8;
const START_DELAY_MS = 2000;
const FETCH_PATIENCE_MS = 3000;
const RETRY_MS = 600_000;

/** The runtime can be loaded only once in a process, so its thread is never ended. */
let thread: Piscina<EmbeddingJob, Float32Array[]> | undefined;

/** Turns texts into vectors with a sentence-embedding model, on a worker thread. */
@Injectable()
export class Embedder implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly logger = new Logger(Embedder.name);
  private readonly stopping = new AbortController();
  private current: ModelStatus = { state: 'off', problem: 'PENTIMENTO_MODEL is none' };
  private fetching?: Promise<void>;
  private patience?: Promise<void>;
  private lastJob?: Promise<unknown>;
  private timer?: NodeJS.Timeout;

  constructor(private readonly settings: Settings) {}

  onApplicationBootstrap(): void {
    this.timer = setTimeout(() => void this.status(), START_DELAY_MS).unref();
  }

  /** Waits for the last job, as ending the process inside the runtime would abort it. */
  async onApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled([this.fetching, this.lastJob]);
    clearTimeout(this.timer);
  }

  /** Waits for a download only during its first seconds. */
  async status(): Promise<ModelStatus> {
    this.patience ??= Promise.race([
      (this.fetching = this.fetch()),
      sleep(FETCH_PATIENCE_MS, undefined, { ref: false }),
    ]);
    await this.patience;
    return this.current;
  }

  /** Fetches the model if need be, however long that takes, and tries it. */
  async install(): Promise<ModelStatus> {
    if (this.current.state !== 'fetching') this.patience = undefined;
    await this.status();
    await this.fetching;
    await this.embed(['a test']);
    return this.current;
  }

  /**
   * A vector of length 1 for each text, or `undefined` if there is no model to use; `status` then
   * says why. A phrase takes about 3 ms.
   */
  async embed(texts: readonly string[]): Promise<Float32Array[] | undefined> {
    const { folder } = await this.status();
    if (folder === undefined) return undefined;
    const vectors = [];
    try {
      for (const some of chunks(texts, TEXTS_PER_JOB)) {
        if (this.stopping.signal.aborted) return undefined;
        thread ??= new Piscina({
          filename: new URL('./embedder.worker.js', import.meta.url).href,
          minThreads: 1,
          maxThreads: 1,
          resourceLimits: { maxYoungGenerationSizeMb: 8 },
          // A thread that waits on Atomics runs no finalizers, and would hold on to old tensors.
          atomics: 'disabled',
        });
        vectors.push(...(await (this.lastJob = thread.run({ folder, texts: some }))));
      }
      return vectors;
    } catch (error) {
      this.fail('run', error);
      return undefined;
    }
  }

  private async fetch(): Promise<void> {
    const { model } = this.settings;
    if (model === undefined) return;
    this.current = { state: 'fetching', problem: `the model ${model} is still being fetched` };
    try {
      const folder = await fetchModel(model, this.settings, this.stopping.signal);
      this.current = { state: 'ready', folder };
    } catch (error) {
      this.fail('installed', error);
    }
  }

  private fail(step: string, error: unknown): void {
    if (this.stopping.signal.aborted) return;
    const problem = `the model ${this.settings.model ?? ''} could not be ${step}: ${messageOf(error)}`;
    this.current = { state: 'failed', problem };
    this.logger.warn(`Nothing is matched by meaning, as ${problem}.`);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.install(), RETRY_MS).unref();
  }
}
