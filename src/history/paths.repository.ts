import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.service.js';
import { rowAt } from '../sessions/iteration-columns.js';

export const STEPS_PER_QUERY = 1_000;

/** The index reached on each side of a walk up the history. It is -1 past the root. */
export interface WalkPosition {
  first: number;
  second: number;
}

/** The position after one side has left an iteration for its parent. */
export interface WalkStep extends WalkPosition {
  left: number;
  erased: boolean;
}

@Injectable()
export class PathsRepository {
  constructor(private readonly db: Database) {}

  /**
   * Moves whichever side is at the later iteration to its parent, until they meet. A parent is
   * always earlier than its child, so no row above the common ancestor is read.
   */
  walk(sessionKey: number, { first, second }: WalkPosition): Promise<WalkStep[]> {
    return this.db.queryPrepared(
      `WITH RECURSIVE walk (step, first, second, "left", erased) AS (
         SELECT 0, $2::int, $3::int, 0, false
         UNION ALL
         SELECT step + 1,
           CASE WHEN first > second THEN coalesce(i.parent_index, -1) ELSE first END,
           CASE WHEN second > first THEN coalesce(i.parent_index, -1) ELSE second END,
           i.index, i.erased
         FROM walk, ${rowAt('greatest(first, second)')}
         WHERE first <> second AND step < ${STEPS_PER_QUERY}
       ) SELECT first, second, "left", erased FROM walk WHERE step > 0 ORDER BY step`,
      [sessionKey, first, second],
    );
  }
}
