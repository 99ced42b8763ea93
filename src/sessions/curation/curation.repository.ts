import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import { groupBy } from '../../platform/collections/group-by.js';
import { Database } from '../../platform/database/database.service.js';
import { LIMITS } from '../../platform/limits.js';
import { IterationEntity } from '../entities/iteration.entity.js';
import { Label } from '../entities/label.entity.js';
import type { Session } from '../entities/session.entity.js';
import { rowAt } from '../iterations/iteration-columns.js';
import type { StoredInput, StoredIteration } from '../iterations/iteration.js';
import type { ErasedItemDto } from './curation.dto.js';

/** As much of an iteration as a move or an erasure needs. The rest never leaves the database. */
export interface Outline extends ErasedItemDto, Pick<StoredIteration, 'parentIndex' | 'parentBy'> {
  imageHash: string | null;
  inputs: StoredInput[] | null;
  time: number;
}

/** The iteration `from` at its place in another session. */
export interface Copy extends Pick<Outline, 'index' | 'parentIndex' | 'parentBy' | 'inputs'> {
  from: number;
}

const PROMPT_CHARACTERS = 100;

/** Every other column is copied as it is. */
const SET_BY_A_MOVE = ['session_key', 'index', 'parent_index', 'parent_by', 'inputs', 'origin'];

@Injectable()
export class CurationRepository {
  constructor(private readonly db: Database) {}

  /** The oldest of a session's rejected iterations, as many as one request may erase. */
  async findRejected({ key }: Session): Promise<number[]> {
    const rejected = await this.db.manager.find(IterationEntity, {
      select: { index: true },
      where: { sessionKey: key, rating: -1 },
      order: { index: 'ASC' },
      take: LIMITS.selectedIterations,
    });
    return rejected.map(({ index }) => index);
  }

  async findOutlines({ key }: Session, indices: number[]): Promise<Outline[]> {
    // One JSON value, since the driver takes longer over each row and column than JSON.parse does.
    const [{ outlines }] = await this.db.query<[{ outlines: Omit<Outline, 'labels'>[] | null }]>(
      `SELECT json_agg(outline) AS outlines FROM (
         SELECT index, rating, parent_index AS "parentIndex", parent_by AS "parentBy",
           substr(prompt, 1, ${PROMPT_CHARACTERS}) AS prompt, source -> 'fileName' AS "fileName",
           image_hash AS "imageHash", inputs, round(date_part('epoch', timestamp) * 1000) AS time
         FROM iterations i WHERE session_key = $1 AND index = ANY($2::int[]) ORDER BY index
       ) outline`,
      [key, indices],
    );
    // A second query, since a subquery for each row takes three times as long as all the rest.
    const where = { sessionKey: key, iterationIndex: Any(indices) };
    const labels = await this.db.manager.findBy(Label, where);
    const byIndex = groupBy(labels, ({ iterationIndex }) => iterationIndex);
    return (outlines ?? []).map((outline) => ({
      ...outline,
      labels: (byIndex.get(outline.index) ?? []).map(({ name }) => name).sort(),
    }));
  }

  /** Copies the rows, with their sidecars, the pictures that they hold, and the labels that are free. */
  async copy(source: Session, target: Session, copies: Copy[]): Promise<void> {
    const same = this.db.manager.dataSource
      .getMetadata(IterationEntity)
      .columns.map(({ databaseName }) => databaseName)
      .filter((column) => !SET_BY_A_MOVE.includes(column))
      .join();
    const rowsOf = (table: string): string =>
      `LATERAL (SELECT * FROM ${table} WHERE session_key = $1 AND iteration_index = copy.from OFFSET 0) own`;
    await this.db.query(
      `WITH copy AS (
         SELECT * FROM json_to_recordset($3::json)
           AS copy ("from" int, index int, "parentIndex" int, "parentBy" text, inputs json)
       ), sidecars AS (
         INSERT INTO sidecars (session_key, iteration_index, name, bytes)
         SELECT $2, index, name, bytes FROM copy, ${rowsOf('sidecars')}
       ), labels AS (
         INSERT INTO labels (session_key, iteration_index, name)
         SELECT $2, index, name FROM copy, ${rowsOf('labels')} ON CONFLICT DO NOTHING
       ), pictures AS (
         INSERT INTO input_pictures (session_key, iteration_index, hash)
         SELECT $2, index, hash FROM copy, ${rowsOf('input_pictures')}
       )
       INSERT INTO iterations (${SET_BY_A_MOVE.join()}, ${same})
       SELECT $2, copy.index, "parentIndex", "parentBy", copy.inputs, coalesce(origin, session_key || ':' || i.index), ${same}
       FROM copy, ${rowAt('copy.from')}`,
      [source.key, target.key, JSON.stringify(copies)],
    );
  }

  /** Which of these image hashes the session already has. */
  async findExistingHashes(sessionKey: number, hashes: string[]): Promise<Set<string>> {
    // `OFFSET 0` makes Postgres use the index of images, and not scan a session that it thinks small.
    const rows = await this.db.query<{ hash: string }[]>(
      `SELECT hash FROM unnest($2::text[]) hash,
       LATERAL (SELECT session_key, erased FROM iterations WHERE image_hash = hash OFFSET 0) i
       WHERE i.session_key = $1 AND NOT i.erased`,
      [sessionKey, hashes],
    );
    return new Set(rows.map(({ hash }) => hash));
  }
}
