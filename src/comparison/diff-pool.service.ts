import { availableParallelism } from 'node:os';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import { ownMemoryOf } from '../common/own-memory.js';
import type { Jobs } from './diff.worker.js';

type Output<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

const MOST_THREADS = 3;
const IDLE_MILLISECONDS = 300_000;

/** Runs the slow diffs on worker threads, which start on first use, so no request waits on them. */
@Injectable()
export class DiffPool implements OnApplicationShutdown {
  private readonly pool = new Piscina({
    filename: new URL('./diff.worker.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: Math.min(MOST_THREADS, availableParallelism()),
    idleTimeout: IDLE_MILLISECONDS,
    recordTiming: false,
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
    // A thread that waits on Atomics runs no finalizers, and would hold on to decoded pixels.
    atomics: 'disabled',
  });

  /** The bytes of any image among the inputs move to the thread, and are empty here afterwards. */
  run<Name extends keyof Jobs>(
    name: Name,
    ...inputs: Parameters<Jobs[Name]>
  ): Promise<Output<Name>> {
    const transferList = inputs.flatMap((input) =>
      typeof input === 'object' && 'bytes' in input ? ownMemoryOf(input.bytes) : [],
    );
    return this.pool.run({ name, inputs }, { transferList }) as Promise<Output<Name>>;
  }

  /** Waits for running jobs, as a thread must not be ended in the middle of a decode. */
  onApplicationShutdown(): Promise<void> {
    return this.pool.close({ force: true });
  }
}
