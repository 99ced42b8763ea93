import { Injectable } from '@nestjs/common';
import { LIMITS } from '../common/limits.js';
import type { ParentBy } from '../common/provenance.js';
import { Database } from '../database/database.service.js';
import { ITERATION_BYTES, ITERATION_COLUMNS, rowAt, STORED_COLUMNS } from './iteration-columns.js';
import type { Iteration, LabelledIteration } from './iteration.js';

/** As many as a comparison reads. So few cannot be too large, and skip the counting of bytes. */
const FEW = 2;
const LINKS_PER_QUERY = 2000;

const atIndices = (sessionKey: string): string =>
  `SELECT ${ITERATION_COLUMNS} FROM unnest((SELECT $2::int[])) AS wanted, ${rowAt('wanted', sessionKey)}
   WHERE NOT i.erased`;

export interface IterationRange {
  order: 'asc' | 'desc';
  /** The index to go on from, itself left out. */
  after?: number;
}

export interface ParentLink {
  index: number;
  parentIndex: number | null;
  parentBy: ParentBy;
  erased: boolean;
}

/** Reads iterations, passing over the erased. No query brings more than about a page's bytes. */
@Injectable()
export class IterationsRepository {
  constructor(private readonly db: Database) {}

  findMany(sessionKey: number, indices: number[]): Promise<Iteration[]> {
    return indices.length <= FEW
      ? this.db.queryPrepared(atIndices('$1'), [sessionKey, indices])
      : this.findInParts(ITERATION_COLUMNS, sessionKey, indices);
  }

  findStored(sessionKey: number, indices: number[]): Promise<LabelledIteration[]> {
    return this.findInParts(STORED_COLUMNS, sessionKey, indices);
  }

  findBySessionId(sessionId: string, indices: number[]): Promise<Iteration[]> {
    const sql = atIndices('(SELECT key FROM sessions WHERE id = $1)');
    return this.db.queryPrepared(sql, [sessionId, indices]);
  }

  /** The iteration that is `skip` places further on than the first in the range. */
  async findFirst(
    sessionKey: number,
    range: IterationRange,
    skip: number,
  ): Promise<Iteration | undefined> {
    const { beyond, direction, start } = stepping(range);
    const [iteration] = await this.db.queryPrepared<Iteration>(
      `SELECT ${ITERATION_COLUMNS} FROM (
         SELECT * FROM iterations WHERE session_key = $1 AND index ${beyond} $2::bigint AND NOT erased
         ORDER BY index ${direction} LIMIT 1 OFFSET (SELECT $3::bigint)
       ) i`,
      [sessionKey, start, skip],
    );
    return iteration;
  }

  /** Up to `limit` iterations, and fewer once they fill a page's bytes. */
  async list(
    sessionKey: number,
    range: IterationRange,
    limit: number,
  ): Promise<{ iterations: Iteration[]; hasMore: boolean }> {
    const { beyond, direction, start } = stepping(range);
    const rows = await this.db.queryPrepared<{ index: number; fits: boolean }>(
      `WITH RECURSIVE page (index, place, bytes, fits) AS (
         SELECT $2::bigint, 0, 0, true
         UNION ALL
         SELECT i.index, place + 1, bytes + ${ITERATION_BYTES}, place < $3 AND bytes < $4
         FROM page, LATERAL (
           SELECT * FROM iterations WHERE session_key = $1 AND index ${beyond} page.index AND NOT erased
           ORDER BY index ${direction} LIMIT 1
         ) i WHERE fits
       ) SELECT index::int, fits FROM page WHERE place > 0 ORDER BY place`,
      [sessionKey, start, limit, LIMITS.pageBytes],
    );
    const indices = rows.flatMap(({ index, fits }) => (fits ? index : []));
    const iterations = await this.db.queryPrepared<Iteration>(
      `${atIndices('$1')} ORDER BY i.index ${direction}`,
      [sessionKey, indices],
    );
    return { iterations, hasMore: rows.length > indices.length };
  }

  /**
   * The links from these iterations upwards, erased ones included, as far as one query may go. With
   * `untilLive`, each line ends at its first iteration that is not erased.
   */
  findParentLinks(sessionKey: number, from: number[], untilLive: boolean): Promise<ParentLink[]> {
    return this.db.queryPrepared(
      `WITH RECURSIVE line AS (
         SELECT i.index, i.parent_index, i.parent_by, i.erased
         FROM unnest((SELECT $2::int[])) AS start, ${rowAt('start')}
         UNION
         SELECT i.index, i.parent_index, i.parent_by, i.erased FROM line, ${rowAt('line.parent_index')}
         WHERE line.erased OR NOT $3
       ) SELECT index, parent_index AS "parentIndex", parent_by AS "parentBy", erased
         FROM line LIMIT ${LINKS_PER_QUERY}`,
      [sessionKey, from, untilLive],
    );
  }

  private async findInParts<Row extends { index: number }>(
    columns: string,
    sessionKey: number,
    indices: number[],
  ): Promise<Row[]> {
    const found: Row[] = [];
    for (let rest = [...new Set(indices)]; rest.length > 0;) {
      const wanted = rest.slice(0, LIMITS.pageItems);
      const part = await this.db.queryPrepared<Row>(
        `WITH RECURSIVE part (place, bytes) AS (
           SELECT 0, 0
           UNION ALL
           SELECT place + 1, bytes + coalesce(${ITERATION_BYTES}, 0)
           FROM part LEFT JOIN ${rowAt('($2::int[])[place + 1]')} ON true
           WHERE place < cardinality($2::int[]) AND bytes < $3
         ) SELECT ${columns} FROM part, ${rowAt('($2::int[])[place]')} WHERE NOT i.erased ORDER BY place`,
        [sessionKey, wanted, LIMITS.pageBytes],
      );
      found.push(...part);
      const last = part.at(-1);
      rest = rest.slice(last ? wanted.indexOf(last.index) + 1 : wanted.length);
    }
    return found;
  }
}

function stepping({ order, after }: IterationRange): {
  beyond: string;
  direction: string;
  start: number;
} {
  return order === 'asc'
    ? { beyond: '>', direction: 'ASC', start: after ?? -1 }
    : { beyond: '<', direction: 'DESC', start: after ?? Number.MAX_SAFE_INTEGER };
}
