import { findDifferences } from '../diff/differences.js';
import { drawHeatMap } from '../diff/pixels/heat-map.js';
import { diffPixels } from '../diff/pixels/pixel-diff.js';

const JOBS = { diffPixels, drawHeatMap, findDifferences };

export type Jobs = typeof JOBS;

export default function runJob({ name, inputs }: { name: keyof Jobs; inputs: never[] }): unknown {
  const job: (...inputs: never[]) => unknown = JOBS[name];
  return job(...inputs);
}
