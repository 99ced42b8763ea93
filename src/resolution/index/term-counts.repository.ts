import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { IN_NAMESPACE } from '../../platform/namespaces/namespace.js';
import { type Name, settingTerm, valuesIn } from '../corpus/settings.js';

/** On the embedded engine, every other request waits while a statement runs. */
const TERMS_PER_WRITE = 2000;
/** The terms of the setting `$1`, whose prefix ends in a space. "!" is the character after that. */
const OF_SETTING = `term >= $1 AND term < rtrim($1) || '!'`;

/** A deleted session stays in the index for as long as it may come back. */
export const IS_VISIBLE = `${IN_NAMESPACE}
  AND session_key <> ALL (ARRAY(SELECT key FROM sessions WHERE id IS NULL))`;

/** The sessions from `$2` to `$3`: one, or all. */
export const sessionRange = (sessionKey?: number): [number, number] => [
  sessionKey ?? 0,
  sessionKey ?? 2 ** 31 - 1,
];

/** How many iterations of each session have each word and each value of a setting. */
@Injectable()
export class TermCountsRepository {
  constructor(private readonly db: Database) {}

  /** Deletes some of a session's terms, and returns them. */
  async purge(sessionKey: number): Promise<string[]> {
    const deleted = await this.db.queryPrepared<{ term: string }>(
      `DELETE FROM term_counts WHERE session_key = $1 AND term = ANY(ARRAY(
         SELECT term FROM term_counts WHERE session_key = $1 ORDER BY term LIMIT ${TERMS_PER_WRITE}
       )) RETURNING term`,
      [sessionKey],
    );
    return deleted.map(({ term }) => term);
  }

  async valuesOf(field: Name['field'], sessionKey?: number): Promise<string[]> {
    if (field === 'label') return this.labels(sessionKey);
    // It steps from each term to the next, as DISTINCT would read every session's row of each.
    const inScope = `${OF_SETTING} AND session_key BETWEEN $2 AND $3 AND ${IS_VISIBLE}`;
    const rows = await this.db.queryPrepared<{ term: string }>(
      `WITH RECURSIVE used (term) AS (
         SELECT min(term) FROM term_counts WHERE ${inScope}
         UNION ALL
         SELECT (SELECT min(term) FROM term_counts WHERE term > used.term AND ${inScope})
         FROM used WHERE used.term IS NOT NULL
       ) SELECT term FROM used WHERE term IS NOT NULL`,
      [settingTerm(field, ''), ...sessionRange(sessionKey)],
    );
    return valuesIn(
      rows.map(({ term }) => term),
      field,
    );
  }

  /** The commonest values of a setting, with how many iterations have each in any case. */
  commonest(
    field: Name['field'],
    limit: number,
    sessionKey?: number,
  ): Promise<{ name: string; count: number }[]> {
    return this.db.query(
      `SELECT substr(min(term), length($1) + 1) AS name, sum(count)::int AS count FROM term_counts
       WHERE ${OF_SETTING} AND session_key BETWEEN $2 AND $3 AND ${IS_VISIBLE}
       GROUP BY lower(term) ORDER BY count DESC, name LIMIT $4`,
      [settingTerm(field, ''), ...sessionRange(sessionKey), limit],
    );
  }

  private async labels(sessionKey?: number): Promise<string[]> {
    const sql = `SELECT DISTINCT name FROM labels WHERE session_key BETWEEN $1 AND $2 AND ${IS_VISIBLE}`;
    const rows = await this.db.query<{ name: string }[]>(sql, sessionRange(sessionKey));
    return rows.map(({ name }) => name).sort();
  }
}
