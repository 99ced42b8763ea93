import { Injectable } from '@nestjs/common';
import { chunks } from '../../platform/collections/chunks.js';
import { Database } from '../../platform/database/database.service.js';
import { rowAt } from '../../sessions/iterations/iteration-columns.js';
import type { IterationKey } from '../corpus/corpus.js';
import { type RowSearch, SearchSql } from './search-sql.js';
import type { TermCount } from './term-counts.repository.js';

export interface SearchRow {
  index: number;
  /** A `tsvector`. */
  terms: string;
  settings: string[];
  seed: string | null;
}

/** Whether `iterations i` passes on what its parent shows. `iterations_heirs_idx` has the same test. */
export const PASSES_ON = `(i.erased OR i.operation = 'edit' OR (i.operation <> 'generate' AND i.prompt = ''))`;

const IS_VISIBLE = 'r.session_key <> ALL (ARRAY(SELECT key FROM sessions WHERE id IS NULL))';
/** On the embedded engine, every other request waits while a statement runs. */
const SOURCES_PER_READ = 5000;

/** A row that has the words, and whether it meets the conditions too. */
type Found = [sessionKey: number, index: number, fits: boolean];

const keyOf = ([sessionKey = 0, index = 0]: Found | number[]): IterationKey => ({
  sessionKey,
  index,
});

/** One derived row for each iteration, by which a search is narrowed. */
@Injectable()
export class SearchRowsRepository {
  constructor(private readonly db: Database) {}

  /** Every iteration that may match, in no order. Undefined if more than `limit` rows have the words. */
  async find(search: RowSearch, limit?: number): Promise<IterationKey[] | undefined> {
    const sql = new SearchSql(search);
    const { sessionKey } = search;
    // The array is in the GIN index, so the planner has no other way to take, whatever its statistics.
    const inScope =
      sessionKey === undefined
        ? IS_VISIBLE
        : `ARRAY[r.session_key] @> ARRAY[${sql.bind(sessionKey)}::int]`;
    // With words, a row that fails the conditions may still have an edit that meets them.
    const [{ found }] = await this.db.query<[{ found: Found[] | null }]>(
      `WITH found AS MATERIALIZED (
         SELECT r.session_key, r.index, ${sql.filters} AS fits FROM search_rows r
         WHERE ${inScope} AND ${sql.isOlder} AND ${sql.hasWords ? sql.words : sql.filters}
       ) SELECT json_agg(json_build_array(session_key, index, fits)) AS found
         FROM (SELECT * FROM found LIMIT ${sql.bind(limit && limit + 1)}) AS first`,
      sql.values,
    );
    return limit && found && found.length > limit ? undefined : this.withHeirs(found ?? [], sql);
  }

  /** The same among the newest rows, with the oldest of those if there are more before it. */
  async findAmongNewest(
    search: RowSearch,
    size: number,
  ): Promise<{ keys: IterationKey[]; oldest?: IterationKey }> {
    const sql = new SearchSql(search);
    const { sessionKey } = search;
    const inScope =
      sessionKey === undefined ? IS_VISIBLE : `r.session_key = ${sql.bind(sessionKey)}`;
    const [{ found, last }] = await this.db.query<
      [{ found: Found[] | null; last: number[] | null }]
    >(
      `SELECT json_agg(json_build_array(r.session_key, r.index, ${sql.filters}))
           FILTER (WHERE ${sql.hasWords ? sql.words : sql.filters}) AS found,
         CASE WHEN count(*) = ${size} THEN min(ARRAY[r.session_key, r.index]) END AS last
       FROM (
         SELECT * FROM search_rows r WHERE ${inScope} AND ${sql.isOlder}
         ORDER BY session_key DESC, index DESC LIMIT ${size}
       ) r`,
      sql.values,
    );
    const oldest = last ? keyOf(last) : undefined;
    const fromOlder = oldest && sql.hasWords ? await this.findHeirsOfOlder(oldest) : [];
    return { keys: await this.withHeirs([...(found ?? []), ...fromOlder], sql), oldest };
  }

  /** Returns how many of the new rows have each term. */
  insert(sessionKey: number, rows: SearchRow[]): Promise<TermCount[]> {
    return this.countTerms(
      `INSERT INTO search_rows (session_key, index, terms, settings, seed, timestamp)
       SELECT $1, i.index, terms, settings, seed, i.timestamp
       FROM json_to_recordset($2::json) AS new (index int, terms tsvector, settings text[], seed numeric),
         ${rowAt('new.index')}`,
      [sessionKey, JSON.stringify(rows)],
    );
  }

  /** Returns how many of the deleted rows had each term. */
  delete(sessionKey: number, indices: number[]): Promise<TermCount[]> {
    const sql = 'DELETE FROM search_rows WHERE session_key = $1 AND index = ANY($2::int[])';
    return this.countTerms(sql, [sessionKey, indices]);
  }

  /** Deletes some of a session's rows, and says whether it found any. */
  async purge(sessionKey: number): Promise<boolean> {
    const deleted = await this.db.queryPrepared(
      `DELETE FROM search_rows WHERE session_key = $1
         AND index < (SELECT min(index) + ${SOURCES_PER_READ} FROM search_rows WHERE session_key = $1)
       RETURNING index`,
      [sessionKey],
    );
    return deleted.length > 0;
  }

  private async countTerms(change: string, values: unknown[]): Promise<TermCount[]> {
    const [found] = await this.db.queryPrepared<{ counts: TermCount[] | null }>(
      `WITH changed AS (${change} RETURNING terms)
       SELECT json_agg(counted) AS counts FROM (
         SELECT term, count(*) FROM changed, unnest(tsvector_to_array(terms)) AS term GROUP BY term
       ) counted`,
      values,
    );
    return found?.counts ?? [];
  }

  /** The edits from this iteration on whose parents are before it, and so were not looked at. */
  private async findHeirsOfOlder({ sessionKey, index }: IterationKey): Promise<Found[]> {
    const heirs = await this.db.queryPrepared<{ index: number }>(
      `SELECT index FROM iterations i
       WHERE session_key = $1 AND parent_index < $2 AND index >= $2 AND ${PASSES_ON}`,
      [sessionKey, index],
    );
    return heirs.map((heir) => [sessionKey, heir.index, true]);
  }

  /** The rows that fit, and every edit that goes on from any of the rows, however indirectly. */
  private async withHeirs(found: Found[], { hasWords }: SearchSql): Promise<IterationKey[]> {
    const keys = found.filter(([, , fits]) => fits).map(keyOf);
    for (const sources of chunks(hasWords ? found : [], SOURCES_PER_READ)) {
      const [row] = await this.db.queryPrepared<{ heirs: number[][] | null }>(
        `WITH RECURSIVE line (key, at, is_heir) AS (
           SELECT *, false FROM unnest((SELECT $1::int[]), (SELECT $2::int[]))
           UNION
           SELECT key, heir.index, true FROM line, LATERAL (
             SELECT index FROM iterations i
             WHERE session_key = key AND parent_index = at AND ${PASSES_ON} OFFSET 0
           ) heir
         ) SELECT json_agg(ARRAY[key, at]) AS heirs FROM line WHERE is_heir`,
        [sources.map(([sessionKey]) => sessionKey), sources.map(([, index]) => index)],
      );
      for (const heir of row?.heirs ?? []) keys.push(keyOf(heir));
    }
    return keys;
  }
}
