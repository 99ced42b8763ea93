import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { codeOf } from '../../platform/errors/failure.js';
import { IN_NAMESPACE } from '../../platform/namespaces/namespace.js';

/** Raise it with any change to what the index stores, and every library rebuilds its own at start. */
export const INDEX_VERSION = { current: 3 };

const LOCK_NOT_AVAILABLE = '55P03';

export interface Pending {
  key: number;
  namespace: string;
}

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
  async resetIfOutdated(): Promise<void> {
    try {
      await this.db.transaction(() => this.tryReset());
    } catch (error) {
      if (codeOf(error) !== LOCK_NOT_AVAILABLE) throw error;
      await this.resetIfOutdated();
    }
  }

  /** This session, or else the newest of this namespace or of all, if it is still to be rebuilt. */
  async findPending(scope: number | 'namespace' | 'all'): Promise<Pending | undefined> {
    const [found] = await this.db.queryPrepared<Pending>(
      `SELECT key, namespace FROM index_rebuilds JOIN all_sessions ON key = session_key
       WHERE ($1::int IS NULL OR session_key = $1) AND ($2 OR ${IN_NAMESPACE})
       ORDER BY session_key DESC LIMIT 1`,
      [typeof scope === 'number' ? scope : null, scope === 'all'],
    );
    return found;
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
       FROM index_rebuilds JOIN all_sessions ON key = session_key`,
    );
    return count;
  }

  /**
   * Background jobs and other replicas may be at work. Every writer locks a session first, so those
   * are waited out. A reader locks the tables in any order, so this gives way before it can deadlock.
   */
  private async tryReset(): Promise<void> {
    const outdated = await this.db.queryPrepared(
      'UPDATE index_version SET version = $1 WHERE version <> $1 RETURNING version',
      [INDEX_VERSION.current],
    );
    if (outdated.length === 0) return;
    await this.db.query(`
      LOCK all_sessions IN EXCLUSIVE MODE;
      SET LOCAL lock_timeout = '100ms';
      TRUNCATE all_search_rows, all_term_counts, all_words, index_rebuilds CASCADE;
      INSERT INTO index_rebuilds SELECT key, 0 FROM all_sessions`);
  }
}
