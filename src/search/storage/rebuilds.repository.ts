import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.service.js';

/**
 * The parts of the index. Raise a part's version with any change to what is stored for an
 * iteration, and every library rebuilds that part when it is next opened.
 */
export const INDEX_PARTS = {
  words: { version: 1, tables: 'postings, words, search_texts' },
  facets: { version: 1, tables: 'facets' },
} as const;

export type IndexPart = keyof typeof INDEX_PARTS;

/** A session whose iterations from `nextIndex` on are not yet in a part of the index. */
export interface Rebuild {
  sessionKey: number;
  nextIndex: number;
  iterationCount: number;
}

@Injectable()
export class RebuildsRepository {
  constructor(private readonly db: Database) {}

  /** Empties a part that another version wrote, and lists every session for rebuilding. */
  resetIfOutdated(part: IndexPart): Promise<void> {
    const { version, tables } = INDEX_PARTS[part];
    return this.db.transaction(async () => {
      const outdated = await this.db.queryPrepared(
        'UPDATE index_versions SET version = $2 WHERE part = $1 AND version <> $2 RETURNING part',
        [part, version],
      );
      if (outdated.length === 0) return;
      await this.db.query(`TRUNCATE ${tables}`);
      await this.db.query(
        `INSERT INTO index_rebuilds (part, session_key, next_index) SELECT $1, key, 0 FROM sessions
         ON CONFLICT (part, session_key) DO UPDATE SET next_index = 0`,
        [part],
      );
    });
  }

  /** The key of this session, or else of the newest, if it is still to be rebuilt. */
  async findPending(part: IndexPart, sessionKey?: number): Promise<number | undefined> {
    const [found] = await this.db.query<{ key: number }[]>(
      `SELECT session_key AS key FROM index_rebuilds
       WHERE part = $1 AND ($2::int IS NULL OR session_key = $2) ORDER BY session_key DESC LIMIT 1`,
      [part, sessionKey],
    );
    return found?.key;
  }

  /** Locks the session as a writer does, and then tells how far its rebuilding has come. */
  async lock(part: IndexPart, sessionKey: number): Promise<Rebuild | undefined> {
    await this.db.query('SELECT FROM sessions WHERE key = $1 FOR UPDATE', [sessionKey]);
    const [rebuild] = await this.db.query<Rebuild[]>(
      `SELECT key AS "sessionKey", next_index AS "nextIndex", iteration_count AS "iterationCount"
       FROM index_rebuilds JOIN sessions ON key = session_key WHERE part = $1 AND key = $2`,
      [part, sessionKey],
    );
    return rebuild;
  }

  async advance(
    part: IndexPart,
    { sessionKey, iterationCount }: Rebuild,
    nextIndex: number,
  ): Promise<void> {
    const which = 'WHERE part = $1 AND session_key = $2';
    await (nextIndex < iterationCount
      ? this.db.query(`UPDATE index_rebuilds SET next_index = $3 ${which}`, [
          part,
          sessionKey,
          nextIndex,
        ])
      : this.db.query(`DELETE FROM index_rebuilds ${which}`, [part, sessionKey]));
  }

  /** How many iterations are still to be indexed. */
  async remaining(part: IndexPart): Promise<number> {
    const [{ count }] = await this.db.query<[{ count: number }]>(
      `SELECT coalesce(sum(iteration_count - next_index), 0)::int AS count
       FROM index_rebuilds JOIN sessions ON key = session_key WHERE part = $1`,
      [part],
    );
    return count;
  }
}
