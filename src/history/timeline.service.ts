import { Injectable } from '@nestjs/common';
import { describeChange } from '../diff/change-line.js';
import type { Session } from '../sessions/entities/session.entity.js';
import { IterationPresenter } from '../sessions/iteration.presenter.js';
import type { Iteration } from '../sessions/iteration.js';
import { IterationsService } from '../sessions/iterations.service.js';
import { SessionsService } from '../sessions/sessions.service.js';
import type { TimelineDto, TimelineQuery } from './timeline.dto.js';

@Injectable()
export class TimelineService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly presenter: IterationPresenter,
  ) {}

  /** A page of iterations, each with what changed from its parent, and the iterations behind it. */
  async list(
    sessionId: string,
    query: TimelineQuery,
  ): Promise<{ timeline: TimelineDto; iterations: Iteration[] }> {
    const session = await this.sessions.get(sessionId);
    const { items: iterations, nextCursor } = await this.iterations.list(session, query);
    const known = await this.withParents(session, iterations);
    const items = iterations.map((iteration) => ({
      ...this.presenter.present(sessionId, iteration),
      change: changeOf(iteration, known),
    }));
    return { timeline: { items, nextCursor, currentIndex: session.currentIndex }, iterations };
  }

  private async withParents(session: Session, page: Iteration[]): Promise<Map<number, Iteration>> {
    const onPage = new Map(page.map((iteration) => [iteration.index, iteration]));
    const elsewhere = page.flatMap(({ parentIndex }) =>
      parentIndex === null || onPage.has(parentIndex) ? [] : [parentIndex],
    );
    return new Map([...onPage, ...(await this.iterations.findMany(session, elsewhere))]);
  }
}

function changeOf(iteration: Iteration, known: Map<number, Iteration>): string {
  const { index, parentIndex } = iteration;
  if (parentIndex === null) return index === 0 ? 'first iteration' : 'fresh start';
  const parent = known.get(parentIndex);
  return parent ? describeChange(parent, iteration) : `follows erased iteration ${parentIndex}`;
}
