import { Injectable } from '@nestjs/common';
import { chunks } from '../../platform/collections/chunks.js';
import { TimeSlice } from '../../platform/concurrency/time-slice.js';
import type { Iteration } from '../../sessions/iterations/iteration.js';
import { IterationPresenter } from '../../sessions/iterations/iteration.presenter.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { AncestryService } from '../../sessions/tree/ancestry.service.js';
import { describeChange } from '../diff/differences.js';
import type { WorkflowDiff } from '../diff/workflow-diff.js';
import { WorkflowsService } from '../workflows.service.js';
import type { TimelineDto, TimelineQuery } from './timeline.dto.js';

interface Step {
  iteration: Iteration;
  /** Its parent, or if that is erased its nearest ancestor that is not. */
  parent: Iteration | undefined;
}

/** Graphs are read a few at a time, so that other comparisons do not wait behind a whole page. */
const GRAPHS_AT_ONCE = 8;

@Injectable()
export class TimelineService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly ancestry: AncestryService,
    private readonly workflows: WorkflowsService,
    private readonly presenter: IterationPresenter,
  ) {}

  /** A page of iterations, each with what changed from its parent, and the iterations behind it. */
  async list(
    sessionId: string,
    query: TimelineQuery,
  ): Promise<{ timeline: TimelineDto; iterations: Iteration[] }> {
    const session = await this.sessions.get(sessionId);
    const { items: iterations, nextCursor } = await this.iterations.list(session, query);
    const parents = await this.ancestry.findParents(session, iterations);
    const steps = iterations.map((iteration) => ({
      iteration,
      parent: parents.get(iteration.index),
    }));
    const lines = await this.describe(sessionId, steps);
    const items = steps.map(({ iteration, parent }, at) => ({
      ...this.presenter.present(sessionId, iteration),
      ancestorIndex: parent?.index ?? null,
      change: lines[at] ?? '',
    }));
    return { timeline: { items, nextCursor, currentIndex: session.currentIndex }, iterations };
  }

  /** For each step, one line that says what it changed. */
  async describe(sessionId: string, steps: Step[]): Promise<string[]> {
    const diffGraphs = async ({ parent, iteration }: Step): Promise<WorkflowDiff | undefined> =>
      parent && this.workflows.diff({ ...parent, sessionId }, { ...iteration, sessionId });
    const slice = new TimeSlice();
    const lines: string[] = [];
    for (const batch of chunks(steps, GRAPHS_AT_ONCE)) {
      const workflows = await Promise.all(batch.map(diffGraphs));
      for (const [at, step] of batch.entries()) {
        await slice.yieldIfSpent();
        lines.push(lineOf(step, workflows[at]));
      }
    }
    return lines;
  }
}

function lineOf({ iteration, parent }: Step, workflow: WorkflowDiff | undefined): string {
  const { index, parentIndex } = iteration;
  if (parentIndex === null) return index === 0 ? 'first iteration' : 'fresh start';
  if (!parent) return `follows erased iteration ${parentIndex}`;
  const change = describeChange(parent, iteration, workflow);
  return parent.index === parentIndex ? change : `since iteration ${parent.index}: ${change}`;
}
