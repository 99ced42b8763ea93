import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.service.js';
import { MAX_CHARACTER, exactRange, type TermRange } from '../index/facets.js';
import type { Posting } from '../index/prompt-index.js';
import { columnsOf, fullBits, PACKED, setBits, unpack, type PackedPostings } from './bitmap-sql.js';
import { deleteSome } from './delete-some.js';

/** A range may have a row for each iteration, so it is read in parts, between other requests. */
const ROWS_PER_RANGE = 5000;
/** The terms whose iterations `facet_counts` counts in each session. */
const IS_COUNTED = `split_part(term, ' ', 1) IN ('model', 'lora', 'sampler')`;

export interface FacetCount {
  facet: string;
  name: string;
  count: number;
}

/**
 * How a query in session `$1`, or in all where that is null, finds terms. The index of the whole
 * library is on an expression, so that each query fits one index only, whatever the statistics say.
 */
function scopeOf(sessionKey: number | undefined): { inScope: string; term: string } {
  return sessionKey === undefined
    ? { inScope: '$1::int IS NULL', term: `(f.term || '')` }
    : { inScope: 'f.session_key = $1', term: 'f.term' };
}

/** The bitmaps of settings, sizes, times and files, which filters select by ranges of terms. */
@Injectable()
export class FacetsRepository {
  constructor(private readonly db: Database) {}

  /** For each name, the union of the postings in its ranges, as postings of that name. */
  async unions(
    sessionKey: number | undefined,
    ranges: Map<string, TermRange[]>,
  ): Promise<Posting[]> {
    const { inScope, term } = scopeOf(sessionKey);
    const united = new Map<string, Posting>();
    let open = [...ranges].flatMap(([name, own]) => own.map((range) => [name, ...range]));
    while (open.length > 0) {
      const parts = await this.db.queryPrepared<
        PackedPostings & { high: string; cut: string | null }
      >(
        `SELECT name AS term, high, part.* FROM
           unnest((SELECT $2::text[]), (SELECT $3::text[]), (SELECT $4::text[])) AS wanted (name, low, high),
         LATERAL (
           SELECT ${PACKED} AS packed, CASE WHEN sum(count) >= ${ROWS_PER_RANGE} THEN max(last) END AS cut FROM (
             SELECT session_key, block, 0 AS lowest_bit, bit_or(${fullBits('found')}) AS bits, count(*), max(term) AS last
             FROM (
               SELECT * FROM facets f WHERE ${inScope} AND ${term} >= low AND ${term} < high
               ORDER BY ${term} FETCH FIRST ${ROWS_PER_RANGE} ROWS WITH TIES
             ) found GROUP BY session_key, block
           ) AS blocks
         ) part`,
        [sessionKey, ...[0, 1, 2].map((column) => open.map((row) => row[column]))],
      );
      for (const posting of parts.flatMap(unpack)) {
        const key = `${posting.sessionKey} ${posting.block} ${posting.term}`;
        united.set(key, { ...posting, bits: posting.bits | (united.get(key)?.bits ?? 0n) });
      }
      open = parts.flatMap(({ term: name, cut, high }) =>
        cut ? [[name, exactRange(cut)[1], high]] : [],
      );
    }
    return [...united.values()];
  }

  /** The terms in use of some facets, up to `limit` in all. It steps from one to the next in the index. */
  async terms(
    sessionKey: number | undefined,
    facets: readonly string[],
    limit: number,
  ): Promise<string[]> {
    const { inScope, term } = scopeOf(sessionKey);
    const [found] = await this.db.queryPrepared<{ terms: string[] }>(
      `WITH RECURSIVE used (facet, term) AS (
         SELECT facet, (facet || ' ') COLLATE "C" FROM unnest((SELECT $2::text[])) AS facet
         UNION ALL
         SELECT facet, next.term FROM used, LATERAL (
           SELECT f.term FROM facets f
           WHERE ${inScope} AND ${term} > used.term AND ${term} < facet || ' ${MAX_CHARACTER}'
           ORDER BY ${term} LIMIT 1
         ) next
       ) SELECT coalesce(json_agg(term), '[]') AS terms
         FROM (SELECT term FROM used WHERE term <> facet || ' ' LIMIT (SELECT $3::int)) AS terms`,
      [sessionKey, facets, limit],
    );
    return found?.terms ?? [];
  }

  /** Those of some terms that an iteration has. */
  async inUse(sessionKey: number | undefined, terms: string[]): Promise<string[]> {
    const { inScope, term } = scopeOf(sessionKey);
    const found = await this.db.queryPrepared<{ term: string }>(
      `SELECT found.term FROM unnest((SELECT $2::text[])) AS wanted, LATERAL (
         SELECT f.term FROM facets f WHERE ${inScope} AND ${term} >= wanted AND ${term} <= wanted
         ORDER BY ${term} LIMIT 1
       ) found`,
      [sessionKey, terms],
    );
    return found.map((row) => row.term);
  }

  async labels(sessionKey: number | undefined): Promise<string[]> {
    const [found] = await this.db.queryPrepared<{ names: string[] }>(
      `SELECT coalesce(json_agg(name), '[]') AS names
       FROM (SELECT DISTINCT name FROM labels f WHERE ${scopeOf(sessionKey).inScope}) AS labels`,
      [sessionKey],
    );
    return found?.names ?? [];
  }

  /** The `limit` commonest models, LoRAs and samplers, with how many iterations have each. */
  counts(sessionKey: number | undefined, limit: number): Promise<FacetCount[]> {
    return this.db.queryPrepared(
      `SELECT facet, substr(term, length(facet) + 2) AS name, count FROM (
         SELECT *, row_number() OVER (PARTITION BY facet ORDER BY count DESC, term) AS rank FROM (
           SELECT split_part(term, ' ', 1) AS facet, term, sum(count)::int AS count
           FROM facet_counts f WHERE ${scopeOf(sessionKey).inScope}
             AND session_key <> ALL (ARRAY(SELECT key FROM sessions WHERE id IS NULL))
           GROUP BY term
         ) AS totals
       ) AS ranked WHERE rank <= $2 ORDER BY rank`,
      [sessionKey, limit],
    );
  }

  async add(sessionKey: number, postings: Posting[]): Promise<void> {
    if (postings.length === 0) return;
    // The subquery sees each row as it was before this statement, so a bit is counted only once.
    await this.db.queryPrepared(
      `WITH written AS (${setBits('facets')} RETURNING term, block, bits)
       INSERT INTO facet_counts AS stored (session_key, term, count)
       SELECT $1, term, sum(bit_count(bits) - coalesce((
         SELECT bit_count(bits) FROM facets
         WHERE (session_key, term, block) = ($1, written.term, written.block)
       ), 0)) FROM written WHERE ${IS_COUNTED} GROUP BY term
       ON CONFLICT (session_key, term) DO UPDATE SET count = stored.count + excluded.count`,
      [sessionKey, ...columnsOf(postings)],
    );
  }

  /** Clears the bits that these postings have. */
  async subtract(sessionKey: number, postings: Posting[]): Promise<void> {
    if (postings.length === 0) return;
    const removed = await this.db.query<PackedPostings[]>(
      `WITH removed AS (
         DELETE FROM facets WHERE ctid = ANY(ARRAY(
           SELECT found.ctid FROM unnest($2::text[], $3::int[]) AS wanted (t, b), LATERAL (
             SELECT ctid FROM facets WHERE (session_key, term, block) = ($1, t, b) OFFSET 0
           ) found
         )) RETURNING *
       ), lost AS (
         SELECT term, sum(bit_count(bits)) AS count FROM removed WHERE ${IS_COUNTED} GROUP BY term
       ), lowered AS (
         UPDATE facet_counts f SET count = f.count - lost.count FROM lost
         WHERE session_key = $1 AND f.term = lost.term AND f.count > lost.count
       ), unused AS (
         DELETE FROM facet_counts f USING lost
         WHERE session_key = $1 AND f.term = lost.term AND f.count <= lost.count
       ) SELECT term, ${PACKED} AS packed FROM removed GROUP BY term`,
      [sessionKey, postings.map(({ term }) => term), postings.map(({ block }) => block)],
    );
    const masks = new Map(postings.map(({ term, block, bits }) => [`${block} ${term}`, bits]));
    const left = removed.flatMap(unpack).map((posting) => ({
      ...posting,
      bits: posting.bits & ~(masks.get(`${posting.block} ${posting.term}`) ?? 0n),
    }));
    await this.add(
      sessionKey,
      left.filter(({ bits }) => bits !== 0n),
    );
  }

  /** Deletes some of a session's rows, and says whether it found any. */
  async purge(sessionKey: number): Promise<boolean> {
    return (await deleteSome(this.db, 'facets', sessionKey)).length > 0;
  }
}
