import { Injectable } from '@nestjs/common';
import { type Page, type PageQuery, readCursor, toCursor } from '../../platform/http/pagination.js';
import type { Session } from '../entities/session.entity.js';
import { indexOutOfBounds, iterationErased } from '../session-errors.js';
import type { Iteration, LabelledIteration } from './iteration.js';
import { type IterationRange, IterationsRepository } from './iterations.repository.js';

/** Reads iterations. */
@Injectable()
export class IterationsService {
  constructor(private readonly iterations: IterationsRepository) {}

  /** Fails if the index is out of bounds, or the iteration is erased. */
  async get(session: Session, index: number): Promise<Iteration> {
    checkBounds(session, [index]);
    const [iteration] = await this.iterations.findMany(session.key, [index]);
    return iteration ?? this.refuseErased(session, index);
  }

  /** Like `get`, for a write: the row as it is stored, with its inputs not linked. */
  async getStored(session: Session, index: number): Promise<LabelledIteration> {
    checkBounds(session, [index]);
    return (await this.findStored(session, index)) ?? this.refuseErased(session, index);
  }

  /** Fails as `get` would for any of them, without reading the rows. */
  async checkLive(session: Session, indices: number[]): Promise<void> {
    checkBounds(session, indices);
    const [erased] = await this.iterations.findErased(session.key, indices);
    if (erased !== undefined) await this.refuseErased(session, erased);
  }

  async findStored(session: Session, index: number): Promise<LabelledIteration | undefined> {
    return (await this.iterations.findStored(session.key, [index]))[0];
  }

  /** By index, leaving out those that are erased. */
  async findMany(session: Session, indices: number[]): Promise<Map<number, Iteration>> {
    if (indices.length === 0) return new Map();
    return byIndex(await this.iterations.findMany(session.key, indices));
  }

  /** Like `findMany`, without a query for the session, and with any parent that two of them share. */
  async findBySessionId(sessionId: string, indices: number[]): Promise<Map<number, Iteration>> {
    return byIndex(await this.iterations.findBySessionId(sessionId, indices.filter(isInt32)));
  }

  /** The newest iteration, or the one `stepsBack` before it. Erased ones are not counted. */
  async findLatest(session: Session, stepsBack = 0): Promise<Iteration | undefined> {
    if (stepsBack >= session.iterationCount) return undefined;
    return this.iterations.findLatest(session.key, stepsBack);
  }

  async list(
    { key }: Session,
    { cursor, limit, order }: PageQuery & Pick<IterationRange, 'order'>,
  ): Promise<Page<Iteration>> {
    const [after] = readCursor(cursor, 1) ?? [];
    const { iterations, hasMore } = await this.iterations.list(key, { order, after }, limit);
    const last = iterations.at(-1);
    return { items: iterations, nextCursor: hasMore && last ? toCursor([last.index]) : null };
  }

  private async refuseErased(session: Session, index: number): Promise<never> {
    throw iterationErased(session, index, await this.iterations.findMoved(session.key, index));
  }
}

function checkBounds(session: Session, indices: number[]): void {
  const outside = indices.find((index) => index < 0 || index >= session.iterationCount);
  if (outside !== undefined) throw indexOutOfBounds(session, outside);
}

function byIndex(iterations: Iteration[]): Map<number, Iteration> {
  return new Map(iterations.map((iteration) => [iteration.index, iteration]));
}

function isInt32(index: number): boolean {
  return index === (index | 0);
}
