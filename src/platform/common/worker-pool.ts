import { availableParallelism } from 'node:os';
import { isUint8Array } from 'node:util/types';
import type { OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import { transferListOf } from './free-bytes.js';

const IDLE_MILLISECONDS = 300_000;

/** What a worker's default export is called with. */
export interface JobOrder<Jobs> {
  name: keyof Jobs;
  inputs: never[];
}

/** Runs slow functions on threads, which start on first use, so that no request waits on them. */
export abstract class WorkerPool<
  Jobs extends Record<keyof Jobs, (...inputs: never[]) => unknown>,
> implements OnApplicationShutdown {
  private readonly pool: Piscina;

  protected constructor(worker: URL, maxThreads: number) {
    this.pool = new Piscina({
      filename: worker.href,
      minThreads: 0,
      maxThreads: Math.min(maxThreads, availableParallelism()),
      idleTimeout: IDLE_MILLISECONDS,
      recordTiming: false,
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
      // A thread that waits on Atomics runs no finalizers, and would hold on to decoded pixels.
      atomics: 'disabled',
    });
  }

  /** The `bytes` of any input move to the thread, and are empty here afterwards. */
  run<Name extends keyof Jobs>(
    name: Name,
    ...inputs: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const transferList = inputs.flatMap(movableMemoryOf);
    return this.pool.run({ name, inputs }, { transferList }) as Promise<
      Awaited<ReturnType<Jobs[Name]>>
    >;
  }

  /** Waits for running jobs, as a thread must not be ended in the middle of a decode. */
  onApplicationShutdown(): Promise<void> {
    return this.pool.close({ force: true });
  }
}

function movableMemoryOf(input: unknown): ArrayBuffer[] {
  const bytes = typeof input === 'object' && input && 'bytes' in input ? input.bytes : undefined;
  return isUint8Array(bytes) ? transferListOf(bytes) : [];
}
