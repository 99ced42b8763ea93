import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { LIMITS } from '../../platform/limits.js';
import { Session } from '../../sessions/entities/session.entity.js';
import {
  ITERATION_BYTES,
  ITERATION_COLUMNS,
  rowAt,
} from '../../sessions/iterations/iteration-columns.js';
import type { Iteration } from '../../sessions/iterations/iteration.js';
import type { IterationKey } from '../corpus/corpus.js';

export interface Hit extends Iteration, IterationKey {
  sessionId: string;
}

/** Null while a session is hidden, as it is deleted or restored. */
const SESSION_ID = '(SELECT id FROM sessions s WHERE s.key = i.session_key)';

@Injectable()
export class HitsRepository {
  constructor(private readonly db: Database) {}

  sessionOf({ sessionKey }: IterationKey): Promise<Session | null> {
    return this.db.manager.findOneBy(Session, { key: sessionKey });
  }

  /** The whole iterations at the first of these keys, as many as fit a page's bytes. */
  async page(keys: IterationKey[]): Promise<Hit[]> {
    if (keys.length === 0) return [];
    const rowNumbered = (place: string): string =>
      rowAt(`($2::int[])[${place}]`, `($1::int[])[${place}]`);
    return this.db.queryPrepared(
      `WITH RECURSIVE page (place, bytes) AS (
         SELECT 0, 0
         UNION ALL
         SELECT place + 1, bytes + ${ITERATION_BYTES} FROM page, ${rowNumbered('place + 1')}
         WHERE bytes < $3
       ) SELECT i.session_key AS "sessionKey", ${ITERATION_COLUMNS},
           ${SESSION_ID} AS "sessionId"
         FROM page, ${rowNumbered('place')} WHERE NOT i.erased AND ${SESSION_ID} IS NOT NULL
         ORDER BY place`,
      [keys.map(({ sessionKey }) => sessionKey), keys.map(({ index }) => index), LIMITS.pageBytes],
    );
  }
}
