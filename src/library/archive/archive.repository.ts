import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { Database } from '../../platform/database/database.service.js';
import { LIMITS } from '../../platform/limits.js';
import { Session } from '../../sessions/entities/session.entity.js';
import {
  ITERATION_BYTES,
  rowAt,
  SIDECAR_BYTES,
  STORED_COLUMNS,
} from '../../sessions/iterations/iteration-columns.js';
import { PAGE_ITERATIONS } from './format/layout.js';
import type { IterationRecord } from './format/records.js';

const SIDECARS = `(
  SELECT coalesce(json_agg(json_build_object('name', name, 'hash', encode(sha256(s.bytes), 'hex'))
                           ORDER BY name COLLATE "C"), '[]')
  FROM sidecars s WHERE s.session_key = i.session_key AND s.iteration_index = i.index)`;

/** Sessions exactly as they are stored, with their erased iterations and their own times. */
@Injectable()
export class ArchiveRepository {
  constructor(private readonly db: Database) {}

  /** The session with this id, or all of them in the order in which they were made. */
  sessions(id: string | undefined): Promise<Session[]> {
    return this.db.manager.find(Session, {
      where: { id: id ?? Not(IsNull()) },
      order: { key: 'ASC' },
    });
  }

  /** A session's iterations from the first on, in pages that are bounded by rows and by bytes. */
  async *pages({ key, iterationCount }: Session): AsyncIterable<IterationRecord[]> {
    for (let from = 0; from < iterationCount;) {
      const end = Math.min(from + PAGE_ITERATIONS, iterationCount);
      const page = await this.db.queryPrepared<IterationRecord>(
        `WITH RECURSIVE page (last_index, bytes) AS (
           SELECT $2::int - 1, 0
           UNION ALL
           SELECT i.index, bytes + ${ITERATION_BYTES} + ${SIDECAR_BYTES}
           FROM page, ${rowAt('last_index + 1')}
           WHERE last_index + 1 < $3 AND bytes < $4
         )
         SELECT ${STORED_COLUMNS}, i.erased, i.image_hash AS "imageHash", ${SIDECARS} AS sidecars
         FROM page, ${rowAt('last_index')} WHERE last_index >= $2 ORDER BY last_index`,
        [key, from, end, LIMITS.pageBytes],
      );
      // The session was deleted meanwhile.
      if (page.length === 0) return;
      yield page;
      from += page.length;
    }
  }

  /** Whether the library came with this session, and nobody has changed it since. */
  async isUntouchedStarter({ key, updatedAt }: Session): Promise<boolean> {
    const found = await this.db.query<unknown[]>(
      'SELECT 1 FROM starter_sessions WHERE session_key = $1 AND updated_at = $2',
      [key, updatedAt],
    );
    return found.length > 0;
  }

  /** Brings the labels and the count of erasures in line with a page that was inserted. */
  async addLabelsAndErasedCount(key: number, page: IterationRecord[]): Promise<void> {
    const labels = page.flatMap(({ index, labels }) => labels.map((name) => ({ name, index })));
    await this.db.query(
      `WITH labelled AS (
         INSERT INTO labels (session_key, name, iteration_index)
         SELECT $1, * FROM json_to_recordset($2::json) AS label (name text, index int)
       ) UPDATE sessions SET erased_count = erased_count + $3 WHERE key = $1 AND $3 > 0`,
      [key, JSON.stringify(labels), page.filter(({ erased }) => erased).length],
    );
  }
}
