// Graphs travel and are cached as JSON text, which crosses threads faster than objects do.
import { readWorkflowGraph } from '../../generators/read-workflow-graph.js';
import type { WorkflowGraph } from '../../generators/workflow-graph.js';
import { freeBytes } from '../../platform/common/free-bytes.js';
import type { JobOrder } from '../../platform/common/worker-pool.js';
import { diffWorkflows, type WorkflowDiff } from '../diff/workflow-diff.js';

interface File {
  name: string | undefined;
  bytes: Uint8Array;
}

const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Empty if the files hold no graph. */
function read(image: File, sidecars: File[]): string {
  const texts = sidecars.map(({ name = '', bytes }) => ({ name, bytes: asBuffer(bytes) }));
  const graph = readWorkflowGraph(asBuffer(image.bytes), texts, image.name);
  freeBytes(image.bytes);
  try {
    return graph ? JSON.stringify(graph) : '';
  } catch {
    // A value is nested deeper than the stack.
    return '';
  }
}

function diff(from: string, to: string): WorkflowDiff {
  try {
    return diffWorkflows(JSON.parse(from) as WorkflowGraph, JSON.parse(to) as WorkflowGraph);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { warnings: ['A workflow holds values nested too deep to compare.'] };
  }
}

const JOBS = { read, diff };

export type WorkflowJobs = typeof JOBS;

export default function runJob({ name, inputs }: JobOrder<WorkflowJobs>): unknown {
  const job: (...inputs: never[]) => unknown = JOBS[name];
  return job(...inputs);
}
