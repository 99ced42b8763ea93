import { findDifferences } from '../diff/differences.js';
import { heatMap, measure, sideBySide } from './pixel-jobs.js';

const JOBS = { findDifferences, heatMap, measure, sideBySide };

export type Jobs = typeof JOBS;

export default function runJob({ name, inputs }: { name: keyof Jobs; inputs: never[] }): unknown {
  const job: (...inputs: never[]) => unknown = JOBS[name];
  return job(...inputs);
}
