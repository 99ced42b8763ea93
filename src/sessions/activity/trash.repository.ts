import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { IN_NAMESPACE } from '../../platform/namespaces/namespace.js';
import { ITERATION_BYTES } from '../iterations/iteration-columns.js';
import { ReleasedImagesRepository } from '../storage/released-images.repository.js';
import type { TrashSizeDto } from './activity.dto.js';

const ROWS_PER_PART = 500;

/** The changes that hold an erased iteration, a deleted session or a replaced image. A move loses nothing. */
const REMOVALS = `changes JOIN actions USING (step) WHERE removed_bytes IS NOT NULL AND kind <> 'move'`;

const ALL_REMOVALS = `${REMOVALS} AND actions.${IN_NAMESPACE}`;

/** The changes to the erased rows that share an `origin` with some iterations of session `$1`. */
const changesToCopiesOf = (chosen: string): string =>
  `SELECT logged.* FROM (SELECT origin FROM iterations WHERE session_key = $1 AND ${chosen} OFFSET 0) own,
   LATERAL (SELECT session_key, index FROM iterations WHERE origin = own.origin AND erased OFFSET 0) copy,
   LATERAL (SELECT step, seq FROM changes
            WHERE session_key = copy.session_key AND index = copy.index OFFSET 0) logged`;

export interface Removal {
  seq: string;
  /** Null for a session. */
  index: number | null;
  isErasure: boolean;
}

/** The logged changes, as far as they keep something that the library no longer shows. */
@Injectable()
export class TrashRepository {
  constructor(
    private readonly db: Database,
    private readonly released: ReleasedImagesRepository,
  ) {}

  /** What each action removed, newest first. */
  findSizes(expiry: Date): Promise<(TrashSizeDto & { id: number })[]> {
    return this.db.query(
      `SELECT action.id::float8, iterations, bytes FROM (
         SELECT run, depth, sum(('erased' = ANY(touched))::int + inside.count)::float8 AS iterations,
                sum(removed_bytes + inside.bytes)::float8 AS bytes
         FROM (SELECT run, depth, session_key, index, touched, removed_bytes FROM ${ALL_REMOVALS}) removal,
         LATERAL (
           SELECT count(*), coalesce(sum(picture_bytes(image, inputs) + ${ITERATION_BYTES}), 0) AS bytes
           FROM iterations i
           WHERE removal.index IS NULL AND session_key = removal.session_key AND NOT erased
         ) inside GROUP BY 1, 2
       ) sizes JOIN actions action USING (run, depth)
       WHERE NOT is_continued AND at >= $1 AND NOT EXISTS (
         SELECT FROM actions WHERE run = action.run AND depth = action.depth AND is_permanent
       ) ORDER BY 1 DESC`,
      [expiry],
    );
  }

  findSteps(): Promise<{ step: string; sessionKey: number }[]> {
    return this.db.query(`SELECT DISTINCT step, session_key AS "sessionKey" FROM ${ALL_REMOVALS}`);
  }

  /** Some of what a step removed from a session. */
  findRemovals(step: string, sessionKey: number): Promise<Removal[]> {
    return this.db.query(
      `SELECT seq, index, 'erased' = ANY(touched) AS "isErasure" FROM ${REMOVALS}
       AND step = $1 AND session_key = $2 LIMIT ${ROWS_PER_PART}`,
      [step, sessionKey],
    );
  }

  /** Drops all history of erased iterations, here and in the sessions that they were moved from. */
  async forgetIterations(sessionKey: number, indices: number[]): Promise<void> {
    await this.drop(changesToCopiesOf('index = ANY($2::int[])'), [sessionKey, indices]);
  }

  /** For iterations that are being purged: drops what earlier moves kept of them. */
  async forgetMovedFrom(sessionKey: number, range: [number, number]): Promise<void> {
    const chosen = changesToCopiesOf('index BETWEEN $2 AND $3 AND NOT erased');
    await this.drop(chosen, [sessionKey, ...range]);
  }

  /** The step that removed these things can no longer be undone. */
  async forgetRemovals(step: string, changes: Removal[]): Promise<void> {
    await this.db.query('UPDATE actions SET is_permanent = true WHERE step = $1', [step]);
    await this.drop('SELECT $1::bigint, unnest($2::bigint[])', [
      step,
      changes.map(({ seq }) => seq),
    ]);
  }

  /** Lets a hidden session be purged. Its last change stays, so that earlier actions conflict with it. */
  async forgetSession(sessionKey: number): Promise<void> {
    await this.db.query(
      'UPDATE changes SET before = NULL WHERE session_key = $1 AND index IS NULL AND removed_bytes IS NOT NULL',
      [sessionKey],
    );
  }

  /** Drops a part of the history of a session that is being purged. False once there is none. */
  async purge(sessionKey: number): Promise<boolean> {
    const inTrash = `SELECT index FROM ${REMOVALS} AND session_key = $1 AND 'erased' = ANY(touched)`;
    const erased = changesToCopiesOf(`index IN (${inTrash} LIMIT ${ROWS_PER_PART})`);
    if ((await this.drop(erased, [sessionKey])) > 0) return true;

    const part = `SELECT step, seq FROM changes WHERE session_key = $1 ORDER BY index, seq LIMIT ${ROWS_PER_PART}`;
    // Undoing the half of a move that is left would lose an iteration, or double it.
    await this.db.query(
      `UPDATE actions SET is_permanent = true WHERE kind = 'move' AND step IN (SELECT step FROM (${part}) part)`,
      [sessionKey],
    );
    return (await this.drop(part, [sessionKey])) > 0;
  }

  /** The oldest steps of the actions that ended before `expiry`, in every namespace. */
  findExpired(expiry: Date): Promise<{ step: string; run: string; namespace: string }[]> {
    return this.db.query(
      `SELECT step, run, namespace FROM (SELECT * FROM all_actions ORDER BY id LIMIT ${ROWS_PER_PART * 10}) oldest
       WHERE at < $1 AND NOT EXISTS (
         SELECT FROM all_actions WHERE (run, depth, namespace) = (oldest.run, oldest.depth, oldest.namespace)
           AND NOT is_continued AND at >= $1
       ) ORDER BY id`,
      [expiry],
    );
  }

  /** Drops a part of an expired step, and at last the step itself. False once it is gone. */
  async expire(step: string): Promise<boolean> {
    const part = `SELECT step, seq FROM changes WHERE step = $1 LIMIT ${ROWS_PER_PART}`;
    if ((await this.drop(part, [step])) === ROWS_PER_PART) return true;
    await this.db.query('DELETE FROM actions WHERE step = $1', [step]);
    return false;
  }

  /** Deletes the changes that `chosen` selects, and frees their images. An undo then takes back the rest. */
  private async drop(chosen: string, values: unknown[]): Promise<number> {
    const dropped = await this.db.query<{ hash: string | null }[]>(
      `WITH dropped AS (DELETE FROM changes WHERE (step, seq) IN (${chosen}) RETURNING step, hash),
       marked AS (
         UPDATE actions SET has_lost_changes = true, quote = NULL WHERE NOT has_lost_changes
         AND run IN (SELECT run FROM actions WHERE step IN (SELECT step FROM dropped))
       ) SELECT hash FROM dropped`,
      values,
    );
    await this.released.add(dropped.flatMap(({ hash }) => hash ?? []));
    return dropped.length;
  }
}
