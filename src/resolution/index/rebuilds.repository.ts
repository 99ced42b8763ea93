import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { codeOf } from '../../platform/errors/failure.js';
import { IN_NAMESPACE } from '../../platform/namespaces/namespace.js';
import { ITERATION_BYTES } from '../../sessions/iterations/iteration-columns.js';

/** Raise it with any change to what the index stores, and every library rebuilds its own at start. */
export const INDEX_VERSION = { current: 3 };

const LOCK_NOT_AVAILABLE = '55P03';
const ITERATIONS_PER_REBUILD = 2000;
/** On the embedded engine, every other request waits for a step. */
const ITERATIONS_PER_STEP = 200;
const BYTES_PER_STEP = 200_000;

/** Stands for some iterations of a session whose rows in the index are missing or out of date. */
export interface Rebuild {
  sessionKey: number;
  id: string;
}

type Pending = Rebuild & { namespace: string };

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

  async add(sessionKey: number, indices: number[]): Promise<Rebuild> {
    const [{ id }] = await this.db.query<[{ id: string }]>(
      'INSERT INTO index_rebuilds (session_key, indices) VALUES ($1, $2) RETURNING id',
      [sessionKey, indices],
    );
    return { sessionKey, id };
  }

  /** One of this session, or else of the newest session of this namespace or of all that has one. */
  async findPending(scope: number | 'namespace' | 'all'): Promise<Pending | undefined> {
    const [found] = await this.db.queryPrepared<Pending>(
      `SELECT key AS "sessionKey", rebuild.id, namespace
       FROM index_rebuilds rebuild JOIN all_sessions ON key = session_key
       WHERE ($1::int IS NULL OR session_key = $1) AND ($2 OR ${IN_NAMESPACE})
       ORDER BY session_key DESC LIMIT 1`,
      [typeof scope === 'number' ? scope : null, scope === 'all'],
    );
    return found;
  }

  /** Locks the session as a writer does, and takes one step's iterations off the rebuild. */
  async takeStep({ sessionKey, id }: Rebuild): Promise<{ indices: number[]; isLast: boolean }> {
    await this.db.queryPrepared('SELECT FROM sessions WHERE key = $1 FOR UPDATE', [sessionKey]);
    const [own, values] = ['session_key = $1 AND id = $2', [sessionKey, id]];
    const step = await this.db.queryPrepared<{ index: number; total: number }>(
      `SELECT at AS index, total FROM (
         SELECT at, cardinality(indices) AS total, sum(bytes) OVER (ORDER BY place) - bytes AS bytes_before
         FROM index_rebuilds, unnest(indices[:${ITERATIONS_PER_STEP}]) WITH ORDINALITY AS wanted (at, place),
           coalesce((SELECT ${ITERATION_BYTES} FROM iterations i WHERE session_key = $1 AND index = at), 0) AS new_bytes,
           coalesce((SELECT pg_column_size(terms) FROM search_rows WHERE session_key = $1 AND index = at), 0) AS old_bytes,
           greatest(new_bytes, old_bytes) AS bytes
         WHERE ${own}
       ) sized WHERE bytes_before < ${BYTES_PER_STEP}`,
      values,
    );
    const isLast = step.length === (step[0]?.total ?? 0);
    await this.db.query(
      isLast
        ? `DELETE FROM index_rebuilds WHERE ${own}`
        : `UPDATE index_rebuilds SET indices = indices[${step.length + 1}:] WHERE ${own}`,
      values,
    );
    return { indices: step.map(({ index }) => index), isLast };
  }

  /** How many iterations are still to be indexed. */
  async remaining(): Promise<number> {
    const [{ count }] = await this.db.query<[{ count: number }]>(
      'SELECT coalesce(sum(cardinality(indices)), 0)::int AS count FROM index_rebuilds',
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
      INSERT INTO index_rebuilds (session_key, indices)
      SELECT key, array_agg(index) FROM all_sessions, generate_series(0, iteration_count - 1) AS index
      GROUP BY key, index / ${ITERATIONS_PER_REBUILD}`);
  }
}
