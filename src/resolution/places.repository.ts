import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.service.js';
import type { IndexedPrompt, Place } from '../matching/index/prompt-index.js';
import type { Iteration } from '../sessions/iteration.js';
import { ITERATION_COLUMNS } from '../sessions/iteration-columns.js';

/** As much of an iteration as a resolved reference shows. */
export type IterationOutline = Pick<Iteration, 'index' | 'prompt' | 'dimensions' | 'timestamp'>;

export interface PlacedIteration extends Iteration, Place {
  sessionId: string;
}

/** Reads the iterations that the index points at, passing over any erased since. */
@Injectable()
export class PlacesRepository {
  constructor(private readonly db: Database) {}

  outlines(places: Place[]): Promise<(IterationOutline & IndexedPrompt)[]> {
    return this.read(
      `i.index, i.prompt, json_build_object('width', i.width, 'height', i.height) AS dimensions, i.timestamp`,
      places,
    );
  }

  iterations(places: Place[]): Promise<PlacedIteration[]> {
    return this.read(
      `${ITERATION_COLUMNS}, (SELECT id FROM sessions WHERE key = i.session_key) AS "sessionId"`,
      places,
    );
  }

  /** Where a label is in one session, or in each that has it. */
  labelled(label: string, sessionKey?: number): Promise<Place[]> {
    return this.db.query(
      `SELECT session_key AS "sessionKey", iteration_index AS index FROM labels
       WHERE name = $1 AND ($2::int IS NULL OR session_key = $2)`,
      [label, sessionKey],
    );
  }

  private read<Row extends Place>(columns: string, places: Place[]): Promise<Row[]> {
    return this.db.queryPrepared(
      `SELECT i.session_key AS "sessionKey", ${columns}
       FROM unnest((SELECT $1::int[]), (SELECT $2::int[])) AS place (session_key, index)
       JOIN iterations i USING (session_key, index)
       WHERE NOT i.erased AND (SELECT id FROM sessions WHERE key = i.session_key) IS NOT NULL`,
      [places.map(({ sessionKey }) => sessionKey), places.map(({ index }) => index)],
    );
  }
}
