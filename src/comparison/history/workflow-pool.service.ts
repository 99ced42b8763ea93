import { Injectable } from '@nestjs/common';
import { WorkerPool } from '../../platform/common/worker-pool.js';
import type { WorkflowJobs } from './workflow.worker.js';

/** Reads and compares graphs off the main thread, and apart from the slower work on pixels. */
@Injectable()
export class WorkflowPool extends WorkerPool<WorkflowJobs> {
  constructor() {
    super(new URL('./workflow.worker.js', import.meta.url), 2);
  }
}
