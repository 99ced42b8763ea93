import { Injectable } from '@nestjs/common';
import { type Page, type PageQuery, readCursor, toPage } from '../common/page.js';
import type { Session } from './entities/session.entity.js';
import type { Iteration } from './iteration.js';
import { type IterationRange, IterationsRepository } from './iterations.repository.js';
import { indexOutOfBounds, iterationErased } from './session-errors.js';

/** Reads iterations. */
@Injectable()
export class IterationsService {
  constructor(private readonly iterations: IterationsRepository) {}

  async get(session: Session, index: number): Promise<Iteration> {
    const [iteration] = await this.getEach(session, [index]);
    return iteration;
  }

  /** One iteration for each index, in one query; fails if any is out of bounds or erased. */
  async getEach<const Indices extends readonly number[]>(
    session: Session,
    indices: Indices,
  ): Promise<{ [Position in keyof Indices]: Iteration }> {
    const outside = indices.find((index) => index < 0 || index >= session.iterationCount);
    if (outside !== undefined) throw indexOutOfBounds(session, outside);

    const found = await this.findMany(session, indices);
    return indices.map((index) => {
      const iteration = found.get(index);
      if (!iteration) throw iterationErased(session, index);
      return iteration;
    }) as { [Position in keyof Indices]: Iteration };
  }

  /** By index, leaving out those that are erased. */
  async findMany(session: Session, indices: readonly number[]): Promise<Map<number, Iteration>> {
    if (indices.length === 0) return new Map();
    return byIndex(await this.iterations.findMany(session.key, [...indices]));
  }

  /** Like `findMany`, and spares the query for the session. An unknown session has none. */
  async findBySessionId(
    sessionId: string,
    indices: readonly number[],
  ): Promise<Map<number, Iteration>> {
    return byIndex(await this.iterations.findBySessionId(sessionId, indices.filter(isStorable)));
  }

  /** By each child's index: its parent, or if that is erased its nearest ancestor that is not. */
  async findForebears(
    session: Session,
    children: readonly Iteration[],
  ): Promise<Map<number, Iteration>> {
    const known = byIndex(children);
    const unknownParents = (): number[] =>
      children.flatMap(({ parentIndex: index }) =>
        index === null || known.has(index) ? [] : index,
      );
    for (const [index, parent] of await this.findMany(session, unknownParents())) {
      known.set(index, parent);
    }

    if (unknownParents().length > 0) {
      const lines = await this.iterations.findSurvivors(session.key, unknownParents());
      const survivors = await this.findMany(
        session,
        lines.map(({ survivor }) => survivor),
      );
      for (const { erased, survivor } of lines) {
        const ancestor = survivors.get(survivor);
        if (ancestor) known.set(erased, ancestor);
      }
    }
    return new Map(
      children.flatMap(({ index, parentIndex }) => {
        const forebear = parentIndex === null ? undefined : known.get(parentIndex);
        return forebear ? [[index, forebear]] : [];
      }),
    );
  }

  /** The newest iteration that is not erased, or the one `stepsBack` such before it. */
  async findLatest(session: Session, stepsBack = 0): Promise<Iteration | undefined> {
    if (stepsBack >= session.iterationCount) return undefined;
    const range = { order: 'desc', limit: 1, skip: stepsBack } as const;
    return (await this.iterations.list(session.key, range))[0];
  }

  /** The iteration so many steps after an index, or before it if negative, passing over the erased. */
  async findStepsFrom(
    session: Session,
    index: number,
    steps: number,
  ): Promise<Iteration | undefined> {
    if (steps === 0) return (await this.findMany(session, [index])).get(index);
    const order = steps < 0 ? 'desc' : 'asc';
    const range = { order, after: index, limit: 1, skip: Math.abs(steps) - 1 } as const;
    return (await this.iterations.list(session.key, range))[0];
  }

  async list(
    session: Session,
    { cursor, limit, order }: PageQuery & Pick<IterationRange, 'order'>,
  ): Promise<Page<Iteration>> {
    const [after] = readCursor(cursor, 1) ?? [];
    const iterations = await this.iterations.list(session.key, { order, after, limit: limit + 1 });
    return toPage(iterations, limit, ({ index }) => [index]);
  }
}

function byIndex(iterations: readonly Iteration[]): Map<number, Iteration> {
  return new Map(iterations.map((iteration) => [iteration.index, iteration]));
}

function isStorable(index: number): boolean {
  return index === (index | 0);
}
