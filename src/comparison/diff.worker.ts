import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { JobOrder } from '../common/worker-pool.js';
import { findDifferences } from '../diff/differences.js';
import { findVariations } from '../diff/variations.js';
import { heatMap, measure, sideBySide } from './pixel-jobs.js';

const JOBS = { findDifferences, findVariations, heatMap, measure, sideBySide };

export type Jobs = typeof JOBS;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

export default async function runJob(order: JobOrder<Jobs>): Promise<unknown> {
  const job: (...inputs: never[]) => unknown = JOBS[order.name];
  try {
    return await job(...order.inputs);
  } finally {
    // Decoded pixels lie outside this thread's small heap, so nothing else would hurry to free them.
    setImmediate(collectGarbage);
  }
}
