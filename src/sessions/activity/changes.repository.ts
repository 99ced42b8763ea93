import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';

const CHANGES_PER_READ = 2000;

/** What one action did to one row. The triggers of `logChangesOf` write these. */
export interface Change {
  step: string;
  seq: string;
  sessionKey: number;
  /** The iteration that the row belongs to. */
  index: number | null;
  table: string;
  operation: 'INSERT' | 'UPDATE' | 'DELETE';
  key: Record<string, unknown>;
  /** The columns that an update changed. */
  columns: string[];
  /** The picture that the row had, if the change took it away. */
  hash: string | null;
}

/** Changes of one step, each of the same operation on another row of one table and session. */
export type ChangeGroup = [Change, ...Change[]];

/** The columns of a session that say which iteration is current. */
export const CURRENT_COLUMNS = ['current_index', 'rolled_back'];
/** The SQL condition that a change touched only those columns. */
export const ABOUT_CURRENT = `touched <@ '{${CURRENT_COLUMNS.join()}}'`;

@Injectable()
export class ChangesRepository {
  constructor(private readonly db: Database) {}

  /** The sessions that these steps changed, and whether they made them. */
  findSessions(steps: string[]): Promise<{ key: number; isMade: boolean }[]> {
    return this.db.query(
      `SELECT session_key AS key, bool_or(table_name = 'sessions' AND operation = 'INSERT') AS "isMade"
       FROM changes WHERE step = ANY($1::bigint[]) GROUP BY 1`,
      [steps],
    );
  }

  /** Whether anything is left of these steps' changes, apart from which iteration is current. */
  async areLeft(steps: string[]): Promise<boolean> {
    const sql = `SELECT FROM changes WHERE step = ANY($1::bigint[]) AND NOT ${ABOUT_CURRENT} LIMIT 1`;
    return (await this.db.query<unknown[]>(sql, [steps])).length > 0;
  }

  /** A step's changes, last first, in groups that one statement can revert. */
  async *inReverse(step: string, skippedSessions: number[]): AsyncIterable<ChangeGroup> {
    for (let before: string | undefined; ;) {
      const page = await this.db.queryPrepared<Change>(
        `SELECT step, seq, session_key AS "sessionKey", index, table_name AS table, operation, key, hash,
                ARRAY(SELECT json_object_keys(before)) AS columns
         FROM changes WHERE step = $1 AND seq < $2 AND session_key <> ALL($3::int[])
         ORDER BY seq DESC LIMIT ${CHANGES_PER_READ}`,
        [step, before ?? Number.MAX_SAFE_INTEGER, skippedSessions],
      );
      yield* grouped(page);
      if (page.length < CHANGES_PER_READ) return;
      before = page.at(-1)?.seq;
    }
  }

  /** Puts the rows back as they were, but for the `kept` columns. The names come from the trigger. */
  async revert(group: ChangeGroup, kept: string[] = []): Promise<void> {
    const [{ step, table, operation, key }] = group;
    const columns = [...new Set(group.flatMap((change) => change.columns))]
      .filter((column) => !kept.includes(column))
      .join();
    if (operation === 'UPDATE' && columns === '') return;

    const keyOf = (row: string): string =>
      Object.keys(key)
        .map((name) => `${row}.${name}`)
        .join();
    const chosen = 'change.step = $1 AND change.seq = ANY($2::bigint[])';
    const keyed = `changes change, jsonb_populate_record(NULL::${table}, change.key) own`;
    const isSameRow = `${chosen} AND (${keyOf('target')}) = (${keyOf('own')})`;
    const sql = {
      INSERT: `DELETE FROM ${table} target USING ${keyed} WHERE ${isSameRow}`,
      UPDATE: `UPDATE ${table} target
               SET (${columns}) = (SELECT ${columns} FROM json_populate_record(target, change.before))
               FROM ${keyed} WHERE ${isSameRow}`,
      DELETE: `INSERT INTO ${table} (${columns}) SELECT ${columns} FROM (
                 SELECT old.* FROM changes change, json_populate_record(NULL::${table}, change.before) old
                 WHERE ${chosen}) deleted`,
    }[operation];
    await this.db.query(sql, [step, group.map(({ seq }) => seq)]);
  }

  /** Once the steps are undone, their undo holds all that is needed to do them again. */
  async dropOldValues(steps: string[]): Promise<void> {
    await this.db.query(
      'UPDATE changes SET before = NULL WHERE step = ANY($1::bigint[]) AND before IS NOT NULL',
      [steps],
    );
  }
}

function* grouped(changes: Change[]): Iterable<ChangeGroup> {
  const kindOf = ({ sessionKey, table, operation }: Change): string =>
    [sessionKey, table, operation].join();
  let group: ChangeGroup | undefined;
  const rows = new Set<string>();
  for (const change of changes) {
    const row = JSON.stringify(change.key);
    if (group && kindOf(group[0]) === kindOf(change) && !rows.has(row)) group.push(change);
    else {
      if (group) yield group;
      group = [change];
      rows.clear();
    }
    rows.add(row);
  }
  if (group) yield group;
}
