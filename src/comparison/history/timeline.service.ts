import { Injectable } from '@nestjs/common';
import { AncestryService } from '../../sessions/ancestry.service.js';
import type { Iteration } from '../../sessions/iteration.js';
import { IterationPresenter } from '../../sessions/iteration.presenter.js';
import { IterationsService } from '../../sessions/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { ChangesService } from './changes.service.js';
import type { TimelineDto, TimelineQuery } from './timeline.dto.js';

@Injectable()
export class TimelineService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly ancestry: AncestryService,
    private readonly changes: ChangesService,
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
    const pairs = iterations.map((iteration) => ({
      iteration,
      parent: parents.get(iteration.index),
    }));
    const lines = await this.changes.describe(sessionId, pairs);
    const items = pairs.map(({ iteration, parent }, at) => ({
      ...this.presenter.present(sessionId, iteration),
      ancestorIndex: parent?.index ?? null,
      change: lines[at] ?? '',
    }));
    return { timeline: { items, nextCursor, currentIndex: session.currentIndex }, iterations };
  }
}
