import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import type { Jobs } from './worker.js';

/** Runs the jobs of `worker.ts` on other threads, so that no other request waits for them. */
@Injectable()
export class WorkerPool implements OnApplicationShutdown {
  private readonly pool = new Piscina({
    filename: new URL('./worker.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: 3,
    idleTimeout: 300_000,
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
    // A thread that waits on Atomics runs no finalizers, and would hold on to decoded pixels.
    atomics: 'disabled',
  });

  run<Name extends keyof Jobs>(
    name: Name,
    ...inputs: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    return this.pool.run({ name, inputs }) as Promise<Awaited<ReturnType<Jobs[Name]>>>;
  }

  /** Waits for running jobs, as a thread must not be ended in the middle of a decode. */
  onApplicationShutdown(): Promise<void> {
    return this.pool.close({ force: true });
  }
}
