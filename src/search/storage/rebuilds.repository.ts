import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.service.js';

/**
 * The parts of the index. Raise a part's version with any change to what is stored for an
 * iteration, and every library rebuilds that part when it is next opened. Seeds and file numbers
 * are most of the facets' rows and few requests need them, so they have a later pass of their own.
 */
export const INDEX_PARTS = {
  words: { version: 1, tables: 'postings, words, search_texts', passes: ['words'] },
  facets: { version: 1, tables: 'facets, facet_counts', passes: ['facets', 'identifiers'] },
} as const;

export type IndexPart = keyof typeof INDEX_PARTS;
export type RebuildPass = (typeof INDEX_PARTS)[IndexPart]['passes'][number];

/** A session whose iterations from `nextIndex` on are still to be indexed by a pass. */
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
    const { version, tables, passes } = INDEX_PARTS[part];
    return this.db.transaction(async () => {
      const outdated = await this.db.queryPrepared(
        'UPDATE index_versions SET version = $2 WHERE part = $1 AND version <> $2 RETURNING part',
        [part, version],
      );
      if (outdated.length === 0) return;
      await this.db.query(`TRUNCATE ${tables}`);
      await this.db.query(
        `INSERT INTO index_rebuilds (part, session_key, next_index)
         SELECT pass, key, 0 FROM sessions, unnest($1::text[]) AS pass
         ON CONFLICT (part, session_key) DO UPDATE SET next_index = 0`,
        [passes],
      );
    });
  }

  /** The key of this session, or else of the newest, if it is still to be rebuilt. */
  async findPending(pass: RebuildPass, sessionKey?: number): Promise<number | undefined> {
    const [found] = await this.db.queryPrepared<{ key: number }>(
      `SELECT session_key AS key FROM index_rebuilds
       WHERE part = $1 AND ($2::int IS NULL OR session_key = $2) ORDER BY session_key DESC LIMIT 1`,
      [pass, sessionKey],
    );
    return found?.key;
  }

  /** Locks the session as a writer does, and then tells how far its rebuilding has come. */
  async lock(pass: RebuildPass, sessionKey: number): Promise<Rebuild | undefined> {
    await this.db.queryPrepared('SELECT FROM sessions WHERE key = $1 FOR UPDATE', [sessionKey]);
    const [rebuild] = await this.db.queryPrepared<Rebuild>(
      `SELECT key AS "sessionKey", next_index AS "nextIndex", iteration_count AS "iterationCount"
       FROM index_rebuilds JOIN sessions ON key = session_key WHERE part = $1 AND key = $2`,
      [pass, sessionKey],
    );
    return rebuild;
  }

  async advance(
    pass: RebuildPass,
    { sessionKey, iterationCount }: Rebuild,
    nextIndex: number,
  ): Promise<void> {
    const which = 'WHERE part = $1 AND session_key = $2';
    await (nextIndex < iterationCount
      ? this.db.queryPrepared(`UPDATE index_rebuilds SET next_index = $3 ${which}`, [
          pass,
          sessionKey,
          nextIndex,
        ])
      : this.db.queryPrepared(`DELETE FROM index_rebuilds ${which}`, [pass, sessionKey]));
  }

  /** How many iterations are still to be read, each once for every pass that it lacks. */
  async remaining(): Promise<number> {
    const [{ count }] = await this.db.query<[{ count: number }]>(
      `SELECT coalesce(sum(iteration_count - next_index), 0)::int AS count
       FROM index_rebuilds JOIN sessions ON key = session_key`,
    );
    return count;
  }
}
