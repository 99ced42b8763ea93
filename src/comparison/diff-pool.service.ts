import { Injectable } from '@nestjs/common';
import { WorkerPool } from '../platform/common/worker-pool.js';
import type { Jobs } from './diff.worker.js';

/** Compares pixels and long prompts off the main thread. */
@Injectable()
export class DiffPool extends WorkerPool<Jobs> {
  constructor() {
    super(new URL('./diff.worker.js', import.meta.url), 3);
  }
}
