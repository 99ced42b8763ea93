import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { DEFAULT_NAMESPACE, IN_NAMESPACE } from '../../platform/namespaces/namespace.js';
import type { NamespaceDto } from './namespace.dto.js';

/** On the embedded engine, every other request waits while a statement runs. */
const ITERATIONS_PER_SUM = 10_000;

@Injectable()
export class NamespacesRepository {
  constructor(private readonly db: Database) {}

  async namesAfter(name: string, limit: number): Promise<string[]> {
    const firstOf = (table: string): string =>
      `(SELECT DISTINCT namespace FROM ${table} WHERE namespace > $1 ORDER BY 1 LIMIT $2)`;
    const rows = await this.db.query<{ namespace: string }[]>(
      `${['all_sessions', 'all_folders', 'api_keys'].map(firstOf).join(' UNION ')}
       UNION SELECT $3 WHERE $3 > $1 COLLATE "C" ORDER BY 1 LIMIT $2`,
      [name, limit, DEFAULT_NAMESPACE],
    );
    return rows.map(({ namespace }) => namespace);
  }

  async size(): Promise<Omit<NamespaceDto, 'name'>> {
    const sessions = await this.db.queryPrepared<{ key: number; count: number; erased: number }>(
      'SELECT key, iteration_count AS count, erased_count AS erased FROM sessions WHERE id IS NOT NULL',
      [],
    );
    const size = { sessions: sessions.length, iterations: 0, bytes: 0 };
    for (const { key, count, erased } of sessions) {
      size.iterations += count - erased;
      for (let from = 0; from < count; from += ITERATIONS_PER_SUM) {
        const [sum] = await this.db.queryPrepared<{ bytes: number | null }>(
          `SELECT sum(picture_bytes(image, inputs))::float8 AS bytes FROM iterations
           WHERE session_key = $1 AND index >= $2 AND index < $2 + ${ITERATIONS_PER_SUM}`,
          [key, from],
        );
        size.bytes += sum?.bytes ?? 0;
      }
    }
    return size;
  }

  /** False if there were none. */
  async deleteFolders(): Promise<boolean> {
    return (await this.db.queryPrepared('DELETE FROM folders RETURNING id', [])).length > 0;
  }

  /** Hides every session for the purger, and leaves nothing that could bring one back. */
  discardWork(): Promise<boolean> {
    return this.db.transaction(async () => {
      await this.db.query('SELECT FROM sessions ORDER BY id COLLATE "C", key FOR UPDATE');
      const [{ hadWork }] = await this.db.query<[{ hadWork: boolean }]>(
        `WITH hidden AS (UPDATE sessions SET id = NULL RETURNING key),
         emptied AS (
           UPDATE changes SET before = NULL
           WHERE session_key IN (SELECT key FROM hidden) AND index IS NULL AND removed_bytes IS NOT NULL
         ), forgotten AS (DELETE FROM actions WHERE ${IN_NAMESPACE} RETURNING id)
         SELECT EXISTS (SELECT FROM hidden) OR EXISTS (SELECT FROM forgotten) AS "hadWork"`,
      );
      return hadWork;
    });
  }
}
