import { Injectable } from '@nestjs/common';
import { chunks } from '../../platform/collections/chunks.js';
import { Database } from '../../platform/database/database.service.js';
import { IN_NAMESPACE } from '../../platform/namespaces/namespace.js';
import { rowAt } from '../../sessions/iterations/iteration-columns.js';
import type { IterationKey } from '../corpus/corpus.js';
import { type RowSearch, SearchSql } from './search-sql.js';
import { IS_VISIBLE } from './term-counts.repository.js';

export interface SearchRow {
  index: number;
  /** A `tsvector`. */
  terms: string;
  settings: string[];
  seed: string | null;
}

/** Whether `iterations i` passes on what its parent shows. `iterations_heirs_idx` has the same test. */
export const PASSES_ON = `(i.erased OR i.operation = 'edit' OR (i.operation <> 'generate' AND i.prompt = ''))`;

/** On the embedded engine, every other request waits while a statement runs. */
const ROWS_PER_STATEMENT = 2000;
/** An edit in a longer chain is simply read, as each edit's way up would be followed anew. */
const MAX_STEPS_UP = 16;

/** A row, whether it meets the conditions, and whether it has the words without inheriting any. */
type Found = [sessionKey: number, index: number, fits: boolean, hasAll: boolean];

const keyOf = ([sessionKey = 0, index = 0]: Found | number[]): IterationKey => ({
  sessionKey,
  index,
});

const keyColumns = (rows: Found[]): number[][] => [
  rows.map(([key]) => key),
  rows.map(([, index]) => index),
];

/** One derived row for each iteration, by which a search is narrowed. */
@Injectable()
export class SearchRowsRepository {
  constructor(private readonly db: Database) {}

  /** Every iteration that may match, in no order. Undefined if more than `limit` rows have the words. */
  async find(search: RowSearch, limit?: number): Promise<IterationKey[] | undefined> {
    const sql = new SearchSql(search);
    if (sql.test === 'false') return [];
    const { sessionKey } = search;
    // The array is in the GIN index, so the planner has no other way to take, whatever its statistics.
    const inScope =
      sessionKey === undefined
        ? IS_VISIBLE
        : `ARRAY[r.session_key] @> ARRAY[${sql.bind(sessionKey)}::int]`;
    const [{ found }] = await this.db.query<[{ found: Found[] | null }]>(
      `WITH found AS MATERIALIZED (
         SELECT ${sql.found()} AS row FROM search_rows r
         WHERE ${inScope} AND ${sql.isOlder} AND ${search.readsAll ? `(${sql.test}) IS TRUE` : sql.test}
       ) SELECT json_agg(row) AS found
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
      `SELECT json_agg(${sql.found()})
           FILTER (WHERE ${sql.test}) AS found,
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

  async hasMoreThan(count: number): Promise<boolean> {
    const sql = `SELECT FROM search_rows WHERE ${IN_NAMESPACE} ORDER BY session_key OFFSET $1 LIMIT 1`;
    return (await this.db.queryPrepared(sql, [count])).length > 0;
  }

  /** Counts their terms too, and returns those that are new to the session. */
  insert(sessionKey: number, rows: SearchRow[]): Promise<string[]> {
    return this.countTerms(
      `INSERT INTO search_rows (session_key, index, terms, settings, seed, timestamp)
       SELECT $1, i.index, terms, settings, seed, i.timestamp
       FROM json_to_recordset($2::json) AS new (index int, terms tsvector, settings text[], seed numeric),
         ${rowAt('new.index')}`,
      '+',
      [sessionKey, JSON.stringify(rows)],
    );
  }

  /** Takes their terms off the counts, and returns those that have left the session. */
  async delete(sessionKey: number, indices: number[]): Promise<string[]> {
    const sql = 'DELETE FROM search_rows WHERE session_key = $1 AND index = ANY($2::int[])';
    const left = await this.countTerms(sql, '-', [sessionKey, indices]);
    const unused = 'DELETE FROM term_counts WHERE session_key = $1 AND term = ANY($2::text[])';
    if (left.length > 0) await this.db.query(unused, [sessionKey, left]);
    return left;
  }

  /** Deletes some of a session's rows, and says whether it found any. */
  async purge(sessionKey: number): Promise<boolean> {
    const deleted = await this.db.queryPrepared(
      `DELETE FROM search_rows WHERE session_key = $1
         AND index < (SELECT min(index) + ${ROWS_PER_STATEMENT} FROM search_rows WHERE session_key = $1)
       RETURNING index`,
      [sessionKey],
    );
    return deleted.length > 0;
  }

  /** Returns the terms whose count rose from 0, or fell to it. */
  private async countTerms(change: string, sign: '+' | '-', values: unknown[]): Promise<string[]> {
    const [found] = await this.db.queryPrepared<{ terms: string[] | null }>(
      `WITH changed AS (${change} RETURNING terms), difference AS (
         SELECT term COLLATE "C", ${sign}count(*)::int AS count
         FROM changed, unnest(tsvector_to_array(terms)) AS term GROUP BY 1
       ), counted AS (
         INSERT INTO term_counts AS stored (session_key, term, count) SELECT $1, * FROM difference
         ON CONFLICT (session_key, term) DO UPDATE SET count = stored.count + excluded.count
         RETURNING term, count
       ) SELECT json_agg(term) AS terms FROM (
         SELECT * FROM counted INTERSECT SELECT term, greatest(count, 0) FROM difference
       ) crossing`,
      values,
    );
    return found?.terms ?? [];
  }

  /** The edits from this iteration on whose parents are before it, and so were not looked at. */
  private async findHeirsOfOlder({ sessionKey, index }: IterationKey): Promise<Found[]> {
    const heirs = await this.db.queryPrepared<{ index: number }>(
      `SELECT index FROM iterations i
       WHERE session_key = $1 AND parent_index < $2 AND index >= $2 AND ${PASSES_ON}`,
      [sessionKey, index],
    );
    return heirs.map((heir) => [sessionKey, heir.index, true, true]);
  }

  /** The edits whose chain has all the words that they lack themselves. */
  private async completing(edits: Found[], { chainQuery }: SearchSql): Promise<Found[]> {
    const complete: Found[] = [];
    const termsAt = (key: string, index: string): string =>
      `(SELECT strip(terms) FROM search_rows WHERE session_key = ${key} AND index = ${index})`;
    for (const part of chunks(edits, ROWS_PER_STATEMENT)) {
      const rows = await this.db.queryPrepared<{ place: number }>(
        `WITH RECURSIVE chain (place, key, at, held, steps) AS (
           SELECT place::int, key, at, ${termsAt('key', 'at')}, 0
           FROM unnest((SELECT $1::int[]), (SELECT $2::int[])) WITH ORDINALITY AS edit (key, at, place)
           UNION ALL
           SELECT place, key, i.parent_index,
             held || coalesce(${termsAt('key', 'i.parent_index')}, ''), steps + 1
           FROM chain, ${rowAt('at', 'key')} WHERE ${PASSES_ON} AND steps < ${MAX_STEPS_UP}
         ) SELECT DISTINCT place FROM chain WHERE held @@ $3::tsquery OR steps = ${MAX_STEPS_UP}`,
        [...keyColumns(part), chainQuery],
      );
      complete.push(...rows.flatMap(({ place }) => part.slice(place - 1, place)));
    }
    return complete;
  }

  /** The rows that fit, and every edit that goes on from any of the rows, however indirectly. */
  private async withHeirs(rows: Found[], sql: SearchSql): Promise<IterationKey[]> {
    const lacking = rows.filter(([, , , hasAll]) => !hasAll);
    const found = [
      ...rows.filter(([, , , hasAll]) => hasAll),
      ...(await this.completing(lacking, sql)),
    ];
    const keys = found.filter(([, , fits]) => fits).map(keyOf);
    for (const sources of chunks(sql.hasWords ? found : [], ROWS_PER_STATEMENT)) {
      const [row] = await this.db.queryPrepared<{ heirs: number[][] | null }>(
        `WITH RECURSIVE line (key, at, is_heir) AS (
           SELECT *, false FROM unnest((SELECT $1::int[]), (SELECT $2::int[]))
           UNION
           SELECT key, heir.index, true FROM line, LATERAL (
             SELECT index FROM iterations i
             WHERE session_key = key AND parent_index = at AND ${PASSES_ON} OFFSET 0
           ) heir
         ) SELECT json_agg(ARRAY[key, at]) AS heirs FROM line WHERE is_heir`,
        keyColumns(sources),
      );
      for (const heir of row?.heirs ?? []) keys.push(keyOf(heir));
    }
    return keys;
  }
}
