import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';

/** Raise it with any change to what the index stores, and every library rebuilds its own at start. */
export const INDEX_VERSION = { current: 2 };

/** A session whose iterations from `nextIndex` on are still to be indexed. */
export interface Rebuild {
  sessionKey: number;
  nextIndex: number;
  iterationCount: number;
}

@Injectable()
export class RebuildsRepository {
  constructor(private readonly db: Database) {}

  /** Empties an index that another version wrote, and lists every session for rebuilding. */
  resetIfOutdated(): Promise<void> {
    return this.db.transaction(async () => {
      const outdated = await this.db.queryPrepared(
        'UPDATE index_version SET version = $1 WHERE version <> $1 RETURNING version',
        [INDEX_VERSION.current],
      );
      if (outdated.length === 0) return;
      await this.db.query('TRUNCATE search_rows, term_counts, words, word_vectors, index_rebuilds');
      await this.db.query('INSERT INTO index_rebuilds SELECT key, 0 FROM sessions');
    });
  }

  /** The key of this session, or else of the newest, if it is still to be rebuilt. */
  async findPending(sessionKey?: number): Promise<number | undefined> {
    const [found] = await this.db.queryPrepared<{ key: number }>(
      `SELECT session_key AS key FROM index_rebuilds
       WHERE $1::int IS NULL OR session_key = $1 ORDER BY session_key DESC LIMIT 1`,
      [sessionKey],
    );
    return found?.key;
  }

  /** Locks the session as a writer does, and then tells how far its rebuilding has come. */
  async lock(sessionKey: number): Promise<Rebuild | undefined> {
    await this.db.queryPrepared('SELECT FROM sessions WHERE key = $1 FOR UPDATE', [sessionKey]);
    const [rebuild] = await this.db.queryPrepared<Rebuild>(
      `SELECT key AS "sessionKey", next_index AS "nextIndex", iteration_count AS "iterationCount"
       FROM index_rebuilds JOIN sessions ON key = session_key WHERE key = $1`,
      [sessionKey],
    );
    return rebuild;
  }

  async advance({ sessionKey, iterationCount }: Rebuild, nextIndex: number): Promise<void> {
    await (nextIndex < iterationCount
      ? this.db.query('UPDATE index_rebuilds SET next_index = $2 WHERE session_key = $1', [
          sessionKey,
          nextIndex,
        ])
      : this.db.query('DELETE FROM index_rebuilds WHERE session_key = $1', [sessionKey]));
  }

  /** How many iterations are still to be indexed. */
  async remaining(): Promise<number> {
    const [{ count }] = await this.db.query<[{ count: number }]>(
      `SELECT coalesce(sum(iteration_count - next_index), 0)::int AS count
       FROM index_rebuilds JOIN sessions ON key = session_key`,
    );
    return count;
  }
}
