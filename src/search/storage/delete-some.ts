import type { Database } from '../../database/database.service.js';

/** Few enough to hold the embedded engine's one connection for under 100 ms. */
const ROWS_PER_PURGE = { postings: 1000, facets: 5000, search_texts: 500 };
/** In an index's order. A scan of the table would pass all that is deleted already, every time. */
const ORDER = { postings: 'block', facets: 'term', search_texts: 'index' };

/** Deletes some of a session's rows from a table, and returns the term or the index of each. */
export async function deleteSome(
  db: Database,
  table: keyof typeof ROWS_PER_PURGE,
  sessionKey: number,
): Promise<string[]> {
  // The subqueries hide the values from the planner, whose statistics may be out of date.
  const rows = await db.queryPrepared<{ key: string }>(
    `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(
       SELECT ctid FROM ${table} WHERE session_key = (SELECT $1::int)
       ORDER BY ${ORDER[table]} LIMIT (SELECT ${ROWS_PER_PURGE[table]})
     )) RETURNING ${table === 'search_texts' ? 'index::text' : 'term'} AS key`,
    [sessionKey],
  );
  return rows.map(({ key }) => key);
}
