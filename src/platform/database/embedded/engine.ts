import { Worker } from 'node:worker_threads';
import { Logger } from '@nestjs/common';
import { messageOf } from '../../errors/failure.js';
import { cannotOpen, failureReason } from './cannot-open.js';
import type { EngineReport, EngineRequest } from './engine.worker.js';

/** Opening is slow, so after a failure every caller gets that same error for this long. */
const RETRY_MS = 1_000;

/** The thread that runs Postgres. After a panic, as on a full disk, the next caller gets a new one. */
export class Engine {
  private readonly logger = new Logger(Engine.name);
  private thread?: Promise<Worker>;
  private isInService = false;

  constructor(private readonly folder: string) {}

  running(): Promise<Worker> {
    return (this.thread ??= this.open());
  }

  async close(): Promise<void> {
    const worker = await this.thread?.catch(() => undefined);
    if (!worker) return;
    worker.postMessage('close' satisfies EngineRequest);
    await new Promise((resolve) => worker.once('exit', resolve));
  }

  private open(): Promise<Worker> {
    const worker = new Worker(new URL('./engine.worker.js', import.meta.url), {
      workerData: this.folder,
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    let opened = false;
    let reason = failureReason('it stopped as it was starting');
    return new Promise((resolve, reject) => {
      worker.on('error', (error) => (reason = failureReason(messageOf(error))));
      worker.once('message', ({ failure }: EngineReport) => {
        if (failure !== undefined) {
          reason = failure;
          return;
        }
        opened = this.isInService = true;
        resolve(worker);
      });
      worker.once('exit', (code) => {
        if (opened) {
          if (code !== 0) this.logger.warn('The embedded database stopped, and will be reopened.');
          this.thread = undefined;
          return;
        }
        setTimeout(() => (this.thread = undefined), RETRY_MS).unref();
        // Once in service the message goes to callers over HTTP, who are not told our paths.
        reject(cannotOpen(reason, this.isInService ? undefined : this.folder));
      });
    });
  }
}
