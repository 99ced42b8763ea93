import { Injectable } from '@nestjs/common';
import { LIMITS } from '../../common/limits.js';
import { Database } from '../../database/database.service.js';
import { ITERATION_BYTES, ITERATION_COLUMNS, rowAt } from '../../sessions/iteration-columns.js';
import type { Iteration, StoredIteration } from '../../sessions/iteration.js';
import {
  BLOCK_SIZE,
  type NewestRows,
  type IndexedPrompt,
  type IterationKey,
} from '../index/prompt-index.js';
import { isPairTerm } from '../index/terms.js';
import { fullBits, intersection, setOffsets } from './bitmap-sql.js';
import { TEXT_JOIN } from './texts.repository.js';

/** As much of an iteration as ranking needs and a resolved reference shows. */
export type SearchRow = IndexedPrompt & Pick<Iteration, 'dimensions' | 'timestamp'>;

type PackedRow = [number, number, string, string | null, number | null, number, number, number];

export interface FoundIteration extends Iteration, IterationKey {
  sessionId: string;
}

/** As much of an iteration as is indexed. */
export type Indexable = Omit<StoredIteration, 'inputs' | 'image' | 'note' | 'given' | 'parentBy'>;

const DIMENSIONS = `json_build_object('width', i.width, 'height', i.height) AS dimensions`;
/** Null while a session is hidden, as it is deleted or restored. */
const SESSION_ID = '(SELECT id FROM sessions s WHERE s.key = i.session_key)';
/** They come as one JSON value, since each row and column of a result has its price. */
const PACKED_ROWS = `json_agg(json_build_array(
  i.session_key, i.index, i.prompt, t.text, t.source_index, i.width, i.height, date_part('epoch', i.timestamp)
)) FILTER (WHERE NOT i.erased AND i.session_key <> ALL (ARRAY(SELECT key FROM sessions WHERE id IS NULL)))`;

function toSearchRow(packed: PackedRow): SearchRow {
  const [sessionKey, index, prompt, text, sourceIndex, width, height, seconds] = packed;
  const timestamp = new Date(Math.round(seconds * 1000));
  return { sessionKey, index, prompt, text, sourceIndex, dimensions: { width, height }, timestamp };
}

const keyColumns = (keys: IterationKey[]): number[][] => [
  keys.map(({ sessionKey }) => sessionKey),
  keys.map(({ index }) => index),
];

/** Reads the iterations that the index points at, passing over any erased since. */
@Injectable()
export class RowsRepository {
  constructor(private readonly db: Database) {}

  async find(keys: IterationKey[]): Promise<SearchRow[]> {
    const [found] = await this.db.queryPrepared<{ rows: PackedRow[] | null }>(
      `SELECT ${PACKED_ROWS} AS rows
       FROM unnest((SELECT $1::int[]), (SELECT $2::int[])) AS place (key, wanted),
         ${rowAt('wanted', 'key')} ${TEXT_JOIN}`,
      keyColumns(keys),
    );
    return (found?.rows ?? []).map(toSearchRow);
  }

  /**
   * Walks the blocks of the longest word, as the likeliest to be rare, from the newest. Pairs of
   * words are read only for a block in which the words themselves meet.
   */
  async newestWithTerms(
    sessionKey: number,
    terms: string[],
    limit: number,
  ): Promise<NewestRows<SearchRow>> {
    const [first, ...words] = terms
      .filter((term) => !isPairTerm(term))
      .sort((one, other) => other.length - one.length);
    const [found] = await this.db.queryPrepared<{
      rows: PackedRow[] | null;
      count: number;
      last: number;
    }>(
      `SELECT ${PACKED_ROWS} AS rows, count(*)::int, min(wanted) AS last FROM (
         SELECT b.block * ${BLOCK_SIZE} + offsets.at AS wanted FROM (
           SELECT session_key, block, ${fullBits('p')} AS bits FROM postings p
           WHERE term = (SELECT $2::text) AND session_key = (SELECT $1::int) ORDER BY block DESC OFFSET 0
         ) b, ${intersection('b', '(SELECT $3::text[])')} w, ${intersection('w', '(SELECT $4::text[])')} a,
         ${setOffsets('a.bits')} offsets LIMIT (SELECT $5::int)
       ) AS newest, ${rowAt('wanted', '(SELECT $1::int)')} ${TEXT_JOIN}`,
      [sessionKey, first, words, terms.filter(isPairTerm), limit],
    );
    const rows = (found?.rows ?? []).map(toSearchRow);
    return found?.count === limit ? { rows, last: { sessionKey, index: found.last } } : { rows };
  }

  /** The whole iterations at the first of these places, as many as fit a page's bytes. */
  async page(keys: IterationKey[]): Promise<FoundIteration[]> {
    if (keys.length === 0) return [];
    const rowNumbered = (place: string): string =>
      rowAt(`($2::int[])[${place}]`, `($1::int[])[${place}]`);
    return this.db.queryPrepared(
      `WITH RECURSIVE page (place, bytes) AS (
         SELECT 0, 0
         UNION ALL
         SELECT place + 1, bytes + ${ITERATION_BYTES} FROM page, ${rowNumbered('place + 1')}
         WHERE bytes < $3
       ) SELECT i.session_key AS "sessionKey", ${ITERATION_COLUMNS},
           ${SESSION_ID} AS "sessionId"
         FROM page, ${rowNumbered('place')} WHERE NOT i.erased AND ${SESSION_ID} IS NOT NULL
         ORDER BY place`,
      [...keyColumns(keys), LIMITS.pageBytes],
    );
  }

  /** The first of these iterations, as many as fit a page's bytes, and how many places that is. */
  async indexable(
    sessionKey: number,
    indices: number[],
  ): Promise<{ iterations: Indexable[]; read: number }> {
    const rows = await this.db.queryPrepared<Indexable & { erased: boolean }>(
      `WITH RECURSIVE part (place, bytes) AS (
         SELECT 0, 0
         UNION ALL
         SELECT place + 1, bytes + ${ITERATION_BYTES} FROM part, ${rowAt('($2::int[])[place + 1]')}
         WHERE bytes < $3
       ) SELECT i.index, i.prompt, ${DIMENSIONS}, i.parameters, i.timestamp, i.source, i.operation,
           i.parent_index AS "parentIndex", i.revised_prompt AS "revisedPrompt", i.rating, i.erased
         FROM part, ${rowAt('($2::int[])[place]')} ORDER BY place`,
      [sessionKey, indices, LIMITS.pageBytes],
    );
    return {
      iterations: rows.filter(({ erased }) => !erased),
      read: rows.length || indices.length,
    };
  }

  /** Where some labels are in one session, or in each that has them. */
  labelled(labels: string[], sessionKey?: number): Promise<IterationKey[]> {
    return this.db.query(
      `SELECT session_key AS "sessionKey", iteration_index AS index FROM labels
       WHERE name = ANY($1::text[]) AND ($2::int IS NULL OR session_key = $2)`,
      [labels, sessionKey],
    );
  }
}
