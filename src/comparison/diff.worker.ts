import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { JobOrder } from '../platform/common/worker-pool.js';
import { findDifferences } from './diff/differences.js';
import { findVariations } from './diff/variations.js';
import { heatMap, measure, sideBySide } from './pixel-jobs.js';

const JOBS = { findDifferences, findVariations, heatMap, measure, sideBySide };

export type Jobs = typeof JOBS;

/** More than two pictures of a megapixel, which a quick collection of the young generation frees. */
const LARGE_GARBAGE_BYTES = 20 * 1024 * 1024;

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc') as (options?: { type: 'minor' }) => void;

/** Decoded pixels lie outside the heap, so V8 would let tens of megabytes of them pile up. */
function collectGarbage(): void {
  if (getHeapStatistics().external_memory > LARGE_GARBAGE_BYTES) gc();
  else gc({ type: 'minor' });
}

export default async function runJob(order: JobOrder<Jobs>): Promise<unknown> {
  const job: (...inputs: never[]) => unknown = JOBS[order.name];
  try {
    return await job(...order.inputs);
  } finally {
    setImmediate(collectGarbage);
  }
}
