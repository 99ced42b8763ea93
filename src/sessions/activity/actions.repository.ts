import { Injectable } from '@nestjs/common';
import { ADVISORY_LOCKS } from '../../platform/database/advisory-locks.js';
import { Database } from '../../platform/database/database.service.js';
import { IN_NAMESPACE } from '../../platform/namespaces/namespace.js';
import type { Action, ActionStep } from './action.js';

/** `float8`, because the driver would give a `bigint` as text. */
const ACTIONS = `
  SELECT id::float8, at, run, depth, kind, summary, quote, request, connection,
    is_permanent AS "isPermanent", iteration_count AS "iterationCount", first_index AS "firstIndex",
    session_keys AS "sessionKeys", session_ids AS "sessionIds",
    ARRAY(SELECT (SELECT name FROM sessions WHERE key = wanted)
          FROM unnest(session_keys) AS wanted) AS "sessionNames",
    (SELECT CASE WHEN (depth - action.depth) % 2 = 1 THEN id::float8 END FROM actions last
     WHERE last.run = action.run AND NOT is_continued ORDER BY depth DESC LIMIT 1) AS "undoneBy"
  FROM actions action WHERE NOT is_continued`;

export interface ActionFilter {
  sessionId?: string;
  /** Lists the actions after this id, oldest first. Without it, the newest come first. */
  after?: number;
  before?: number;
}

@Injectable()
export class ActionsRepository {
  constructor(private readonly db: Database) {}

  /** From here on the transaction's changes are logged, and no other one can add to the run. */
  async beginStep(run: string): Promise<void> {
    await this.db.queryPrepared(
      `SELECT pg_advisory_xact_lock($1, hashtext($2)),
              set_config('pentimento.step', nextval('action_steps')::text, true)`,
      [ADVISORY_LOCKS.runs, run],
    );
  }

  async lockRun(run: string): Promise<void> {
    const sql = 'SELECT pg_advisory_xact_lock($1, hashtext($2))';
    await this.db.query(sql, [ADVISORY_LOCKS.runs, run]);
  }

  /**
   * Gives the step its id, unless it changed nothing and `isAlwaysKept` is false. The lock is held
   * until the commit, so a namespace's ids become visible in their order and a reader of its feed
   * skips none. It is taken last, so that nobody who holds it waits for a row.
   */
  async endStep(step: ActionStep, isAlwaysKept: boolean): Promise<number | undefined> {
    const [added] = await this.db.queryPrepared<{ id: number }>(
      `WITH own AS MATERIALIZED (
         SELECT step FROM CAST(current_setting('pentimento.step') AS bigint) AS step
         WHERE $2 OR EXISTS (SELECT FROM changes WHERE changes.step = step.step)
       ), earlier AS (
         UPDATE actions SET is_continued = true FROM own WHERE run = $3 AND NOT is_continued AND depth = $4
         RETURNING id
       ), locked AS MATERIALIZED (
         SELECT step, pg_advisory_xact_lock($1, hashtext(current_namespace()))
         FROM own, (SELECT count(*) FROM earlier) AS continued
       )
       INSERT INTO actions (step, run, depth, is_permanent, kind, summary, quote, iteration_count,
                            first_index, session_keys, session_ids, request, connection)
       SELECT step, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14 FROM locked RETURNING id::float8`,
      [
        ADVISORY_LOCKS.activity,
        isAlwaysKept,
        step.run,
        step.depth,
        step.isPermanent ?? false,
        step.kind,
        step.summary,
        step.quote,
        step.iterationCount,
        step.firstIndex,
        step.sessionKeys,
        step.sessionIds,
        step.request,
        step.connection,
      ],
    );
    return added?.id;
  }

  /** The action that has this id, or had it before it grew. */
  find(id: number): Promise<Action | undefined> {
    const step = 'SELECT run, depth FROM actions WHERE id = $1';
    return this.findNewest(`(run, depth) = (${step})`, Math.min(id, Number.MAX_SAFE_INTEGER));
  }

  findLastOfRun(run: string): Promise<Action | undefined> {
    return this.findNewest('run = $1', run);
  }

  findLastOfConnection(connection: string): Promise<Action | undefined> {
    return this.findNewest('connection = $1', connection);
  }

  /** The connection's newest action that is neither undone nor an undo. */
  findUndoable(connection: string): Promise<Action | undefined> {
    const lastDepth = 'SELECT max(depth) FROM actions WHERE run = action.run AND NOT is_continued';
    return this.findNewest(`connection = $1 AND depth = 0 AND (${lastDepth}) % 2 = 0`, connection);
  }

  list({ sessionId, after, before }: ActionFilter, limit: number): Promise<Action[]> {
    return this.db.query(
      `${ACTIONS} AND ${IN_NAMESPACE} AND id > $2 AND id < $3
       AND ($1::text IS NULL OR session_ids @> ARRAY[$1])
       ORDER BY action.id ${after === undefined ? 'DESC' : 'ASC'} LIMIT $4`,
      [sessionId, after ?? 0, before ?? Number.MAX_SAFE_INTEGER, limit],
    );
  }

  findMany(ids: number[]): Promise<Action[]> {
    return this.db.query(`${ACTIONS} AND id = ANY($1::bigint[]) ORDER BY action.id DESC`, [ids]);
  }

  /** The id of each namespace's newest action, or 0. */
  async newestIds(namespaces: string[]): Promise<Map<string, number>> {
    const rows = await this.db.queryPrepared<{ name: string; id: number }>(
      `SELECT name, (SELECT coalesce(max(id), 0)::float8 FROM all_actions WHERE namespace = name) AS id
       FROM unnest((SELECT $1::text[])) AS name`,
      [namespaces],
    );
    return new Map(rows.map(({ name, id }) => [name, id]));
  }

  /** The action's steps, last first. */
  findSteps({
    run,
    depth,
  }: Action): Promise<{ step: string; isPermanent: boolean; hasLostChanges: boolean }[]> {
    return this.db.query(
      `SELECT step, is_permanent AS "isPermanent", has_lost_changes AS "hasLostChanges" FROM actions
       WHERE run = $1 AND depth = $2 ORDER BY id DESC`,
      [run, depth],
    );
  }

  private async findNewest(condition: string, value: unknown): Promise<Action | undefined> {
    // Without the OFFSET, Postgres may walk all actions by id to find one that is rare.
    const sql = `SELECT * FROM (${ACTIONS} AND ${condition} OFFSET 0) found ORDER BY id DESC LIMIT 1`;
    return (await this.db.queryPrepared<Action>(sql, [value]))[0];
  }
}
