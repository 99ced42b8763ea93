import { Injectable } from '@nestjs/common';
import { describeChange } from '../diff/change-line.js';
import { IterationPresenter } from '../sessions/iteration.presenter.js';
import type { Iteration } from '../sessions/iteration.js';
import { AncestryService } from '../sessions/ancestry.service.js';
import { IterationsService } from '../sessions/iterations.service.js';
import { SessionsService } from '../sessions/sessions.service.js';
import type { TimelineDto, TimelineQuery } from './timeline.dto.js';

@Injectable()
export class TimelineService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly ancestry: AncestryService,
    private readonly presenter: IterationPresenter,
  ) {}

  /** A page of iterations, each with what changed from its parent, and the iterations behind it. */
  async list(
    sessionId: string,
    query: TimelineQuery,
  ): Promise<{ timeline: TimelineDto; iterations: Iteration[] }> {
    const session = await this.sessions.get(sessionId);
    const { items: iterations, nextCursor } = await this.iterations.list(session, query);
    const forebears = await this.ancestry.findParents(session, iterations);
    const items = iterations.map((iteration) => ({
      ...this.presenter.present(sessionId, iteration),
      change: changeOf(iteration, forebears.get(iteration.index)),
    }));
    return { timeline: { items, nextCursor, currentIndex: session.currentIndex }, iterations };
  }
}

function changeOf(iteration: Iteration, forebear: Iteration | undefined): string {
  const { index, parentIndex } = iteration;
  if (parentIndex === null) return index === 0 ? 'first iteration' : 'fresh start';
  if (!forebear) return `follows erased iteration ${parentIndex}`;
  const change = describeChange(forebear, iteration);
  return forebear.index === parentIndex ? change : `since iteration ${forebear.index}: ${change}`;
}
