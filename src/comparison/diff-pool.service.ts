import { availableParallelism } from 'node:os';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import type { Jobs } from './diff.worker.js';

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
  });

  /** The arrays in `handOver` move to the thread rather than being copied, and are left empty. */
  run<Name extends keyof Jobs>(
    name: Name,
    inputs: Parameters<Jobs[Name]>,
    handOver: Uint8Array[] = [],
  ): Promise<ReturnType<Jobs[Name]>> {
    const transferList = handOver.map(({ buffer }) => buffer as ArrayBuffer);
    return this.pool.run({ name, inputs }, { transferList }) as Promise<ReturnType<Jobs[Name]>>;
  }

  onApplicationShutdown(): Promise<void> {
    return this.pool.destroy();
  }
}
