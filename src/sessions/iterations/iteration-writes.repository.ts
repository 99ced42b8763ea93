import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import { Database } from '../../platform/database/database.service.js';
import { IterationEntity } from '../entities/iteration.entity.js';
import type { Session } from '../entities/session.entity.js';
import { rowAt } from './iteration-columns.js';
import { ITERATION_DEFAULTS, type StoredIteration } from './iteration.js';

/** A row as an archive has it, which may be an erased one. */
export type IterationRow = StoredIteration & { erased?: boolean; imageHash?: string | null };

/** `inputs` must keep the pictures that a caller gave: `input_pictures` is not updated to match. */
export type IterationChanges = Partial<Omit<StoredIteration, 'index' | 'timestamp'>>;

@Injectable()
export class IterationWritesRepository {
  constructor(private readonly db: Database) {}

  /** One statement, as an import's batch takes twice the CPU time through TypeORM's `insert`. */
  async insert(sessionKey: number, iterations: IterationRow[]): Promise<void> {
    const rows = iterations.map(({ dimensions, timestamp, inputs, ...iteration }) => ({
      erased: false,
      imageHash: iteration.image?.hash,
      ...iteration,
      sidecars: undefined,
      ...dimensions,
      time: timestamp.getTime(),
      inputs: inputs.length > 0 ? inputs : null,
    }));
    // Seconds and milliseconds apart, as a double cannot hold a distant time to the millisecond.
    await this.db.queryPrepared(
      `WITH new AS (
         SELECT * FROM json_to_recordset($2::json) AS new (
           index int, prompt text, width int, height int, parameters json, time bigint,
           "parentIndex" int, "parentBy" text, source json, "imageHash" text, image json,
           erased boolean, operation text, "revisedPrompt" text, inputs json, rating int, note text,
           given text[], "contentHash" text, "fileRatings" json, metadata json
         )
       ), pictures AS (
         INSERT INTO input_pictures (session_key, iteration_index, hash)
         SELECT DISTINCT $1::int, index, input -> 'image' ->> 'hash'
         FROM new, json_array_elements(inputs) AS input WHERE input -> 'image' ->> 'hash' IS NOT NULL
       )
       INSERT INTO iterations (session_key, index, prompt, width, height, parameters, timestamp,
                               parent_index, parent_by, source, image_hash, image, erased, operation,
                               revised_prompt, inputs, rating, note, given, content_hash, file_ratings,
                               metadata)
       SELECT $1::int, index, prompt, width, height, parameters,
              to_timestamp(time / 1000) + time % 1000 * interval '1 millisecond',
              "parentIndex", "parentBy", source, "imageHash", image, erased, operation,
              "revisedPrompt", inputs, rating, note, given, "contentHash", "fileRatings", metadata
       FROM new`,
      [sessionKey, JSON.stringify(rows)],
    );
  }

  /** Makes each one's source picture its parent, where that is an earlier iteration of the session. */
  async followSources(session: Session, indices: number[]): Promise<void> {
    if (indices.length === 0) return;
    await this.db.query(
      `WITH found AS MATERIALIZED (
         SELECT jsonb_object_agg(i.index, source.parent) AS parents, array_agg(i.index) AS children
         FROM unnest((SELECT $2::int[])) AS wanted, ${rowAt('wanted')}, LATERAL (
           SELECT (input ->> 'index')::int AS parent
           FROM json_array_elements(link_inputs($1, i.index, i.image_hash, i.inputs)) AS input
           WHERE input ->> 'role' = 'source' AND input ->> 'sessionId' = $3
             AND (input ->> 'index')::int < i.index LIMIT 1
         ) AS source
       )
       UPDATE iterations SET parent_by = 'source', parent_index = ((SELECT parents FROM found) -> index::text)::int
       WHERE session_key = $1 AND index = ANY((SELECT children FROM found)::int[])`,
      [session.key, indices, session.id],
    );
  }

  /** Makes the same changes to each iteration. */
  async update(
    sessionKey: number,
    indices: number[],
    { dimensions, ...changes }: IterationChanges,
  ): Promise<void> {
    const { image, inputs } = changes;
    await this.db.manager.update(
      IterationEntity,
      { sessionKey, index: Any(indices) },
      {
        ...changes,
        ...dimensions,
        ...(image && { imageHash: image.hash }),
        ...(inputs?.length === 0 && { inputs: null }),
      },
    );
  }

  /**
   * Empties the rows, which keep their parent and how it was chosen. Their images' hashes stay too,
   * so that an import passes over their files, unless those are to be forgotten.
   */
  async erase(sessionKey: number, indices: number[], { forgetFiles = false } = {}): Promise<void> {
    const empty = { prompt: '', parameters: {}, source: null, image: null, inputs: null };
    await this.db.manager.update(
      IterationEntity,
      { sessionKey, index: Any(indices) },
      {
        ...ITERATION_DEFAULTS,
        ...empty,
        ...(forgetFiles && { imageHash: null, contentHash: null }),
        parentBy: undefined,
        fileRatings: null,
        erased: true,
        origin: () => "coalesce(origin, session_key || ':' || index)",
      },
    );
    const ofThese = 'session_key = $1 AND iteration_index = ANY($2::int[])';
    await this.db.query(
      `WITH sidecars AS (DELETE FROM sidecars WHERE ${ofThese}),
            pictures AS (DELETE FROM input_pictures WHERE ${ofThese})
       DELETE FROM labels WHERE ${ofThese}`,
      [sessionKey, indices],
    );
  }
}
