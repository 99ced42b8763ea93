import { Injectable } from '@nestjs/common';
import { type Page, type PageQuery, readCursor, toCursor } from '../../platform/http/pagination.js';
import type { Session } from '../entities/session.entity.js';
import { indexOutOfBounds, iterationErased } from '../session-errors.js';
import type { Iteration, LabelledIteration } from './iteration.js';
import { type IterationRange, IterationsRepository } from './iterations.repository.js';

type OnePerIndex<Indices extends readonly number[], Row> = { [Position in keyof Indices]: Row };

/** Reads iterations. */
@Injectable()
export class IterationsService {
  constructor(private readonly iterations: IterationsRepository) {}

  async get(session: Session, index: number): Promise<Iteration> {
    const [iteration] = await this.getEach(session, [index]);
    return iteration;
  }

  /** One iteration for each index; fails if any is out of bounds or erased. */
  async getEach<const Indices extends readonly number[]>(
    session: Session,
    indices: Indices,
  ): Promise<OnePerIndex<Indices, Iteration>> {
    checkBounds(session, indices);
    return this.requireAll(session, indices, await this.findMany(session, indices));
  }

  /** Like `getEach`, for a write: the rows as they are stored, with their inputs not linked. */
  async getStored<const Indices extends readonly number[]>(
    session: Session,
    indices: Indices,
  ): Promise<OnePerIndex<Indices, LabelledIteration>> {
    checkBounds(session, indices);
    const found = await this.iterations.findStored(session.key, [...indices]);
    return this.requireAll(session, indices, byIndex(found));
  }

  /** Fails as `getEach` does, without reading the rows. */
  async checkLive(session: Session, indices: number[]): Promise<void> {
    checkBounds(session, indices);
    const [erased] = await this.iterations.findErased(session.key, indices);
    if (erased === undefined) return;
    throw iterationErased(session, erased, await this.iterations.findMoved(session.key, erased));
  }

  async findStored(session: Session, index: number): Promise<LabelledIteration | undefined> {
    return (await this.iterations.findStored(session.key, [index]))[0];
  }

  /** By index, leaving out those that are erased. */
  async findMany(session: Session, indices: readonly number[]): Promise<Map<number, Iteration>> {
    if (indices.length === 0) return new Map();
    return byIndex(await this.iterations.findMany(session.key, [...indices]));
  }

  /** Like `findMany`, without a query for the session, and with any parent that two of them share. */
  async findBySessionId(
    sessionId: string,
    indices: readonly number[],
  ): Promise<Map<number, Iteration>> {
    return byIndex(await this.iterations.findBySessionId(sessionId, indices.filter(isInt32)));
  }

  /** The newest iteration, or the one `stepsBack` before it. Erased ones are not counted. */
  async findLatest(session: Session, stepsBack = 0): Promise<Iteration | undefined> {
    if (stepsBack >= session.iterationCount) return undefined;
    return this.iterations.findLatest(session.key, stepsBack);
  }

  async list(
    session: Session,
    { cursor, limit, order }: PageQuery & Pick<IterationRange, 'order'>,
  ): Promise<Page<Iteration>> {
    const [after] = readCursor(cursor, 1) ?? [];
    const { iterations, hasMore } = await this.iterations.list(
      session.key,
      { order, after },
      limit,
    );
    const last = iterations.at(-1);
    return { items: iterations, nextCursor: hasMore && last ? toCursor([last.index]) : null };
  }

  private async requireAll<Indices extends readonly number[], Row>(
    session: Session,
    indices: Indices,
    found: Map<number, Row>,
  ): Promise<OnePerIndex<Indices, Row>> {
    const erased = indices.find((index) => !found.has(index));
    if (erased === undefined)
      return indices.map((index) => found.get(index)) as OnePerIndex<Indices, Row>;
    throw iterationErased(session, erased, await this.iterations.findMoved(session.key, erased));
  }
}

function checkBounds(session: Session, indices: readonly number[]): void {
  const outside = indices.find((index) => index < 0 || index >= session.iterationCount);
  if (outside !== undefined) throw indexOutOfBounds(session, outside);
}

function byIndex<Row extends { index: number }>(iterations: readonly Row[]): Map<number, Row> {
  return new Map(iterations.map((iteration) => [iteration.index, iteration]));
}

function isInt32(index: number): boolean {
  return index === (index | 0);
}
