import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

interface LoggedTable {
  table: string;
  /** The columns of its primary key. The first is the session's key. */
  key: string[];
  /** The column that says which iteration a row belongs to. */
  index?: string;
  /** The column that says whether a row is there, in a table whose rows an undo never deletes. */
  presence?: string;
  /** The columns whose values no undo may take back. */
  ignored?: string[];
}

export const LOGGED_TABLES: LoggedTable[] = [
  {
    table: 'sessions',
    key: ['key'],
    presence: 'id',
    ignored: ['iteration_count', 'erased_count', 'updated_at', 'is_staged'],
  },
  {
    table: 'iterations',
    key: ['session_key', 'index'],
    index: 'index',
    presence: 'erased',
    ignored: ['origin'],
  },
  { table: 'labels', key: ['session_key', 'name'], index: 'iteration_index' },
  { table: 'sidecars', key: ['session_key', 'iteration_index', 'name'], index: 'iteration_index' },
  {
    table: 'input_pictures',
    key: ['session_key', 'iteration_index', 'hash'],
    index: 'iteration_index',
  },
  { table: 'sortings', key: ['session_key', 'at'] },
];

/**
 * Makes the triggers that note what a table's rows were before an action changed them. A migration
 * that adds a column runs this again, and a test fails without it.
 *
 * A trigger for each statement takes a third of the time of one for each row. `json` keeps the order
 * of keys. The join is FULL because that is never planned as a nested loop: the plan is kept, and one
 * that was made for a single row would take minutes over 10,000.
 */
export async function logChangesOf(runner: QueryRunner, logged: LoggedTable): Promise<void> {
  const { table, key, index, presence, ignored = [] } = logged;
  const columns = await runner.manager.query<{ name: string }[]>(
    `SELECT attname AS name FROM pg_attribute WHERE attrelid = $1::regclass
     AND attnum > 0 AND NOT attisdropped AND attname <> ALL ($2) ORDER BY attnum`,
    [`all_${table}`, ignored],
  );
  const differences = columns.map(
    ({ name }) => `SELECT '${name}', to_json(own.${name})
                   WHERE own.${name}::text IS DISTINCT FROM updated.${name}::text`,
  );
  const keyJson = `jsonb_build_object(${key.map((name) => `'${name}', own.${name}`).join()})`;
  const wholeRow = presence ? `ARRAY['${presence}']` : `ARRAY['${table}' || ${keyJson}::text]`;
  const log = `INSERT INTO changes (step, session_key, index, table_name, operation, key, touched, before)
    SELECT current_setting('pentimento.step')::bigint, own.${key[0]}, ${index ? `own.${index}` : 'NULL'},
           '${table}', TG_OP, ${keyJson}`;
  const trigger = (event: string, rows: string): string => `
    CREATE OR REPLACE TRIGGER log_${event} AFTER ${event} ON all_${table} REFERENCING ${rows}
    WHEN (current_setting('pentimento.step', true) <> '') EXECUTE FUNCTION log_${table}();`;
  await runner.query(`
    CREATE OR REPLACE FUNCTION log_${table}() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF NOT EXISTS (SELECT FROM own) THEN
        RETURN NULL;
      ELSIF TG_OP = 'UPDATE' THEN
        ${log}, ${presence ? 'diff.names' : wholeRow}, diff.before
        FROM own FULL JOIN updated USING (${key.join()}), LATERAL (
          SELECT array_agg(name) AS names, json_object_agg(name, was) AS before
          FROM (${differences.join(' UNION ALL ')}) AS changed (name, was)
        ) diff WHERE diff.names IS NOT NULL;
      ELSE
        ${log}, ${wholeRow}, CASE TG_OP WHEN 'DELETE' THEN to_json(own) END FROM own;
      END IF;
      RETURN NULL;
    END $$;
    ${trigger('insert', 'NEW TABLE own')}
    ${trigger('update', 'OLD TABLE own NEW TABLE updated')}
    ${trigger('delete', 'OLD TABLE own')}`);
}

export class BulkChanges1798940000000 extends Migration {
  async up(runner: QueryRunner): Promise<void> {
    // A rebuild that was under way starts again.
    await runner.query(`
      UPDATE index_version SET version = 0 WHERE EXISTS (SELECT FROM index_rebuilds);
      DELETE FROM index_rebuilds;
      ALTER TABLE index_rebuilds DROP CONSTRAINT index_rebuilds_pkey, DROP next_index,
        ADD id bigint GENERATED ALWAYS AS IDENTITY, ADD indices integer[] NOT NULL,
        ADD CONSTRAINT index_rebuilds_pkey PRIMARY KEY (session_key, id);
    `);
    for (const table of LOGGED_TABLES) await logChangesOf(runner, table);
  }
}
