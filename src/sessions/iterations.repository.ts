import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.service.js';
import type { ImageFacts } from '../images/image.js';
import { IterationEntity } from './entities/iteration.entity.js';
import type { Iteration } from './iteration.js';

/**
 * Selects an `Iteration` from `iterations i`. Reads are SQL because every request makes one, and
 * building a query and hydrating entities costs more than running it.
 */
export const ITERATION_COLUMNS = `
  i.index, i.prompt, json_build_object('width', i.width, 'height', i.height) AS dimensions,
  i.parameters, i.timestamp, i.parent_index AS "parentIndex", i.source, i.image,
  ARRAY(SELECT l.name FROM labels l
        WHERE l.session_key = i.session_key AND l.iteration_index = i.index
        ORDER BY l.name COLLATE "C") AS labels`;

const SELECT = `SELECT ${ITERATION_COLUMNS} FROM iterations i WHERE NOT i.erased`;
const AT_INDICES = 'i.index = ANY((SELECT $2::int[])::int[])';

export interface IterationRange {
  order: 'asc' | 'desc';
  limit: number;
  /** The index to go on from, itself left out. */
  after?: number;
  skip?: number;
}

/** Reads pass over erased iterations. */
@Injectable()
export class IterationsRepository {
  constructor(private readonly db: Database) {}

  findMany(sessionKey: number, indices: number[]): Promise<Iteration[]> {
    const sql = `${SELECT} AND i.session_key = $1 AND ${AT_INDICES}`;
    return this.db.queryPrepared(sql, [sessionKey, indices]);
  }

  findBySessionId(sessionId: string, indices: number[]): Promise<Iteration[]> {
    const sql = `${SELECT} AND i.session_key = (SELECT key FROM sessions WHERE id = $1) AND ${AT_INDICES}`;
    return this.db.queryPrepared(sql, [sessionId, indices]);
  }

  list(sessionKey: number, range: IterationRange): Promise<Iteration[]> {
    const [beyond, direction, edge] =
      range.order === 'asc' ? ['>', 'ASC', -1] : ['<', 'DESC', Number.MAX_SAFE_INTEGER];
    return this.db.query(
      `${SELECT} AND i.session_key = $1 AND i.index ${beyond} $2::bigint
       ORDER BY i.index ${direction} LIMIT $3 OFFSET $4`,
      [sessionKey, range.after ?? edge, range.limit, range.skip ?? 0],
    );
  }

  /** For each erased iteration, the index of its nearest ancestor that is not erased, if any is. */
  findSurvivors(
    sessionKey: number,
    erased: number[],
  ): Promise<{ erased: number; survivor: number }[]> {
    return this.db.query(
      `WITH RECURSIVE line AS (
         SELECT index AS start, index, parent_index, erased FROM iterations
         WHERE session_key = $1 AND index = ANY($2::int[])
         UNION ALL
         SELECT line.start, i.index, i.parent_index, i.erased
         FROM line JOIN iterations i ON i.session_key = $1 AND i.index = line.parent_index
         WHERE line.erased
       )
       SELECT start AS erased, index AS survivor FROM line WHERE NOT erased`,
      [sessionKey, erased],
    );
  }

  async insert(sessionKey: number, iterations: Iteration[]): Promise<void> {
    const rows = iterations.map(({ dimensions, ...iteration }) => ({
      ...iteration,
      ...dimensions,
      sessionKey,
      imageHash: iteration.image?.hash ?? null,
      erased: false,
    }));
    await this.db.manager.insert(IterationEntity, rows);
  }

  async attachImage(sessionKey: number, index: number, image: ImageFacts): Promise<void> {
    await this.db.manager.update(
      IterationEntity,
      { sessionKey, index },
      { image, imageHash: image.hash },
    );
  }

  async erase(sessionKey: number, index: number): Promise<void> {
    await this.db.manager.update(
      IterationEntity,
      { sessionKey, index },
      { erased: true, prompt: '', parameters: {}, source: null, image: null },
    );
  }
}
