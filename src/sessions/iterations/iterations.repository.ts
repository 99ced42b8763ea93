import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { LIMITS } from '../../platform/limits.js';
import { ITERATION_BYTES, ITERATION_COLUMNS, rowAt, STORED_COLUMNS } from './iteration-columns.js';
import type { Iteration, IterationPlace, LabelledIteration } from './iteration.js';

/** A comparison reads two iterations, which always fit a page, so their bytes are not counted. */
const MAX_UNCOUNTED = 2;

const atIndices = (columns: string): string =>
  `SELECT ${columns} FROM unnest((SELECT $2::int[])) AS wanted, ${rowAt('wanted')} WHERE NOT i.erased`;

interface Part {
  rows: Iteration[];
  /** How many of the wanted indices it covers, including the erased, which have no row. */
  covered: number;
}

export interface IterationRange {
  order: 'asc' | 'desc';
  /** The index to go on from, itself left out. */
  after?: number;
}

/** Reads iterations, leaving out the erased. No query returns more than about a page's bytes. */
@Injectable()
export class IterationsRepository {
  constructor(private readonly db: Database) {}

  findMany(sessionKey: number, indices: number[]): Promise<Iteration[]> {
    return indices.length <= MAX_UNCOUNTED
      ? this.db.queryPrepared(atIndices(ITERATION_COLUMNS), [sessionKey, indices])
      : this.findInParts(sessionKey, indices);
  }

  /** The caller keeps them to about a page's bytes. */
  findStored(sessionKey: number, indices: number[]): Promise<LabelledIteration[]> {
    return this.db.queryPrepared(atIndices(STORED_COLUMNS), [sessionKey, [...new Set(indices)]]);
  }

  /** With their parent too if two of them share one, as a comparison of siblings needs it. */
  findBySessionId(sessionId: string, indices: number[]): Promise<Iteration[]> {
    return this.db.queryPrepared(
      `WITH asked AS (
         SELECT i.* FROM sessions, unnest((SELECT $2::int[])) AS wanted, ${rowAt('wanted', 'key')} WHERE id = $1
       ) SELECT ${ITERATION_COLUMNS} FROM (
         SELECT * FROM asked UNION ALL
         SELECT i.* FROM (
           SELECT session_key AS key, parent_index AS at FROM asked GROUP BY 1, 2 HAVING count(*) > 1
         ) shared, ${rowAt('at', 'key')}
       ) i WHERE NOT i.erased`,
      [sessionId, indices],
    );
  }

  /** Those of these iterations that are erased, oldest first. */
  async findErased(sessionKey: number, indices: number[]): Promise<number[]> {
    const [{ erased }] = await this.db.query<[{ erased: number[] | null }]>(
      `SELECT array_agg(index ORDER BY index) AS erased FROM iterations
       WHERE session_key = $1 AND index = ANY($2::int[]) AND erased`,
      [sessionKey, indices],
    );
    return erased ?? [];
  }

  /** Where an erased iteration is now, if it was moved and is still in the library. */
  async findMoved(sessionKey: number, index: number): Promise<IterationPlace | undefined> {
    const [place] = await this.db.queryPrepared<IterationPlace>(
      `SELECT (SELECT id FROM sessions WHERE key = session_key) AS "sessionId", index FROM visible_iterations
       WHERE origin = (SELECT origin FROM iterations WHERE session_key = $1 AND index = $2) AND NOT erased`,
      [sessionKey, index],
    );
    return place;
  }

  async findLatest(sessionKey: number, stepsBack: number): Promise<Iteration | undefined> {
    const [iteration] = await this.db.queryPrepared<Iteration>(
      `SELECT ${ITERATION_COLUMNS} FROM (
         SELECT * FROM iterations WHERE session_key = $1 AND NOT erased
         ORDER BY index DESC LIMIT 1 OFFSET (SELECT $2::bigint)
       ) i`,
      [sessionKey, stepsBack],
    );
    return iteration;
  }

  /** Up to `limit` iterations, and fewer once they fill a page's bytes. */
  async list(
    sessionKey: number,
    { order, after }: IterationRange,
    limit: number,
  ): Promise<{ iterations: Iteration[]; hasMore: boolean }> {
    const [beyond, edge] = order === 'asc' ? ['>', -1] : ['<', Number.MAX_SAFE_INTEGER];
    const next = await this.db.queryPrepared<{ index: number }>(
      `SELECT index FROM iterations WHERE session_key = $1 AND index ${beyond} $2::bigint AND NOT erased
       ORDER BY index ${order} LIMIT (SELECT $3::int)`,
      [sessionKey, after ?? edge, limit + 1],
    );
    const indices = next.slice(0, limit).map(({ index }) => index);
    const part = await this.findPart(sessionKey, indices);
    return { iterations: part.rows, hasMore: next.length > part.covered };
  }

  private async findInParts(sessionKey: number, indices: number[]): Promise<Iteration[]> {
    const found: Iteration[] = [];
    for (let rest = [...new Set(indices)]; rest.length > 0;) {
      const part = await this.findPart(sessionKey, rest);
      found.push(...part.rows);
      rest = rest.slice(part.covered);
    }
    return found;
  }

  /** Adds up the rows' sizes one at a time, so that no row past the limit is even read. */
  private async findPart(sessionKey: number, indices: number[]): Promise<Part> {
    const wanted = indices.slice(0, LIMITS.pageItems);
    const rows = await this.db.queryPrepared<Iteration>(
      `WITH RECURSIVE part (ordinal, bytes) AS (
         SELECT 0, 0
         UNION ALL
         SELECT ordinal + 1, bytes + coalesce(${ITERATION_BYTES}, 0)
         FROM part LEFT JOIN ${rowAt('($2::int[])[ordinal + 1]')} ON true
         WHERE ordinal < cardinality($2::int[]) AND bytes < $3
       ) SELECT ${ITERATION_COLUMNS} FROM part, ${rowAt('($2::int[])[ordinal]')} WHERE NOT i.erased ORDER BY ordinal`,
      [sessionKey, wanted, LIMITS.pageBytes],
    );
    const last = rows.at(-1);
    return { rows, covered: last ? wanted.indexOf(last.index) + 1 : wanted.length };
  }
}
