import { Injectable } from '@nestjs/common';
import { TimeSlice } from '../../platform/common/time-slice.js';
import type { Iteration } from '../../sessions/iteration.js';
import { describeChange } from '../diff/change-line.js';
import type { WorkflowDiff } from '../diff/workflow-diff.js';
import { WorkflowsService } from './workflows.service.js';

export interface IterationWithParent {
  iteration: Iteration;
  /** Its parent, or if that is erased its nearest ancestor that is not. */
  parent: Iteration | undefined;
}

/** Few enough that a comparison which also needs files is not queued behind a whole page. */
const BATCH_SIZE = 8;

/** Says in a line what each iteration changed from its parent. */
@Injectable()
export class ChangesService {
  constructor(private readonly workflows: WorkflowsService) {}

  async describe(sessionId: string, pairs: readonly IterationWithParent[]): Promise<string[]> {
    const slice = new TimeSlice();
    const lines: string[] = [];
    for (let start = 0; start < pairs.length; start += BATCH_SIZE) {
      const batch = pairs.slice(start, start + BATCH_SIZE);
      const workflows = await Promise.all(
        batch.map(
          async ({ parent, iteration }) =>
            parent &&
            this.workflows.diff({ sessionId, iteration: parent }, { sessionId, iteration }),
        ),
      );
      for (const [at, pair] of batch.entries()) {
        await slice.yieldIfSpent();
        lines.push(lineOf(pair, workflows[at]));
      }
    }
    return lines;
  }
}

function lineOf(
  { iteration, parent }: IterationWithParent,
  workflow: WorkflowDiff | undefined,
): string {
  const { index, parentIndex } = iteration;
  if (parentIndex === null) return index === 0 ? 'first iteration' : 'fresh start';
  if (!parent) return `follows erased iteration ${parentIndex}`;
  const change = describeChange(parent, iteration, workflow);
  return parent.index === parentIndex ? change : `since iteration ${parent.index}: ${change}`;
}
