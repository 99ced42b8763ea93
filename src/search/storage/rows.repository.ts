import { Injectable } from '@nestjs/common';
import { LIMITS } from '../../common/limits.js';
import { Database } from '../../database/database.service.js';
import { ITERATION_BYTES, ITERATION_COLUMNS, rowAt } from '../../sessions/iteration-columns.js';
import type { Iteration, StoredIteration } from '../../sessions/iteration.js';
import type { IndexedPrompt, Place } from '../index/prompt-index.js';
import { TEXT_JOIN } from './texts.repository.js';

/** As much of an iteration as ranking needs and a resolved reference shows. */
export interface Outline extends IndexedPrompt, Pick<Iteration, 'dimensions' | 'timestamp'> {
  /** For an edit, the iteration whose picture it goes on from. */
  sourceIndex: number | null;
}

export interface PlacedIteration extends Iteration, Place {
  sessionId: string;
}

/** As much of an iteration as is indexed. */
export type Indexable = Omit<StoredIteration, 'inputs' | 'image' | 'note' | 'given' | 'parentBy'>;

const DIMENSIONS = `json_build_object('width', i.width, 'height', i.height) AS dimensions`;
/** Null while a session is hidden, as it is deleted or restored. */
const SESSION_ID = '(SELECT id FROM sessions s WHERE s.key = i.session_key)';
const placeColumns = (places: Place[]): number[][] => [
  places.map(({ sessionKey }) => sessionKey),
  places.map(({ index }) => index),
];

/** Reads the iterations that the index points at, passing over any erased since. */
@Injectable()
export class RowsRepository {
  constructor(private readonly db: Database) {}

  outlines(places: Place[]): Promise<Outline[]> {
    return this.db.queryPrepared(
      `SELECT i.session_key AS "sessionKey", i.index, i.prompt, ${DIMENSIONS}, i.timestamp,
         t.text, t.source_index AS "sourceIndex"
       FROM unnest((SELECT $1::int[]), (SELECT $2::int[])) AS place (key, wanted),
         ${rowAt('wanted', 'key')} ${TEXT_JOIN}
       WHERE NOT i.erased AND ${SESSION_ID} IS NOT NULL`,
      placeColumns(places),
    );
  }

  /** The whole iterations at the first of these places, as many as fit a page's bytes. */
  page(places: Place[]): Promise<PlacedIteration[]> {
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
      [...placeColumns(places), LIMITS.pageBytes],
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
  labelled(labels: string[], sessionKey?: number): Promise<Place[]> {
    return this.db.query(
      `SELECT session_key AS "sessionKey", iteration_index AS index FROM labels
       WHERE name = ANY($1::text[]) AND ($2::int IS NULL OR session_key = $2)`,
      [labels, sessionKey],
    );
  }
}
