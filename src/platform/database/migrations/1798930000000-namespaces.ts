import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

const CONFINED_TABLES = [
  'sessions',
  'iterations',
  'labels',
  'sidecars',
  'input_pictures',
  'receipts',
  'sortings',
  'search_rows',
  'term_counts',
  'actions',
  'changes',
  'runs',
  'folders',
];

const IS_OWN = 'namespace = (SELECT current_namespace())';
/**
 * The same test in a form that the planner takes to pass every row and has no index for. So a
 * query for one session's rows is planned as it would be without namespaces.
 */
const IS_OWN_UNPLANNED = `nullif(${IS_OWN}, false) IS NOT NULL`;

/** A migration that adds a column to `all_<table>` runs this again, so that the view has it too. */
export function viewOf(table: string): string {
  const isOwn = table === 'sessions' ? IS_OWN : IS_OWN_UNPLANNED;
  return `CREATE OR REPLACE VIEW ${table} AS SELECT * FROM all_${table} WHERE ${isOwn};`;
}

/** Renames a table to `all_<table>`, and gives its name to a view of the current namespace's rows. */
export function confine(table: string): string {
  return `
    ALTER TABLE ${table} ADD namespace text COLLATE "C" NOT NULL DEFAULT current_namespace();
    ALTER TABLE ${table} RENAME TO all_${table};
    ${viewOf(table)}`;
}

const heldImages = (prefix: string): string => `
  CREATE VIEW ${prefix}held_images AS
    SELECT image_hash AS hash, session_key, index FROM ${prefix}iterations
    WHERE image_hash IS NOT NULL AND NOT erased
    UNION ALL SELECT hash, session_key, iteration_index FROM ${prefix}input_pictures
    UNION ALL SELECT hash, session_key, NULL FROM ${prefix}changes WHERE hash IS NOT NULL;`;

/**
 * A function, for its settings. The planner takes each lookup to match a fixed share of the table,
 * so in a large library it would compile the query or scan, at many times the cost.
 */
const LOOK_UP_WORDS = `
  CREATE OR REPLACE FUNCTION look_up_words(
    relations text[], texts text[], terms text[], key_sets text[],
    first_session integer, last_session integer, most_candidates integer
  ) RETURNS TABLE (words json, candidates integer) LANGUAGE plpgsql STABLE
  SET jit = off SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
  DECLARE
    hidden integer[] := ARRAY(SELECT key FROM sessions WHERE id IS NULL);
  BEGIN
    RETURN QUERY SELECT found.* FROM unnest(relations, texts, terms, key_sets)
      WITH ORDINALITY AS asked (relation, text, term, keys, position), LATERAL (
      SELECT json_agg(DISTINCT word) FILTER (WHERE EXISTS (
        SELECT FROM term_counts WHERE ${IS_OWN} AND term = candidate.term
          AND session_key <> ALL (hidden) AND session_key BETWEEN first_session AND last_session OFFSET 0
      )), count(*)::int FROM (
        SELECT asked.text COLLATE "C" AS word, asked.term COLLATE "C" WHERE relation = 'is'
        UNION ALL
        SELECT word, term FROM all_words
        WHERE relation = 'resembles' AND keys && asked.keys::int[]
        UNION ALL
        (SELECT word, term FROM all_words
         WHERE relation IN ('starts', 'holds') AND keys @> asked.keys::int[] AND word <> asked.text
           AND CASE relation
             WHEN 'starts' THEN starts_with(word, asked.text)
             ELSE strpos(substr(word, 2), asked.text) > 0 END
         LIMIT most_candidates)
      ) AS candidate
    ) AS found ORDER BY position;
  END $$`;

export class Namespaces1798930000000 extends Migration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE FUNCTION current_namespace() RETURNS text LANGUAGE sql STABLE PARALLEL SAFE
        RETURN coalesce(nullif(current_setting('pentimento.namespace', true), ''), 'default');
      ${CONFINED_TABLES.map(confine).join('')}
      ALTER TABLE api_keys ADD namespace text COLLATE "C";
      CREATE INDEX api_keys_namespace_idx ON api_keys (namespace);
    `);
    // A word or a picture is stored once, and a namespace sees those that it uses.
    await runner.query(`
      ALTER TABLE words RENAME TO all_words;
      CREATE VIEW words AS SELECT * FROM all_words
        WHERE term IN (SELECT term FROM term_counts WHERE namespace = current_namespace());

      DROP VIEW IF EXISTS held_images;
      ${heldImages('')}
      ${heldImages('all_')}

      CREATE VIEW visible_iterations AS
        SELECT session_key, index, erased, image_hash, source, origin FROM all_iterations
        WHERE ${IS_OWN} AND (SELECT id FROM all_sessions WHERE key = session_key) IS NOT NULL;
    `);
    await runner.query(`
      ALTER TABLE all_sessions DROP CONSTRAINT sessions_id_key,
        ADD CONSTRAINT sessions_id_key UNIQUE (id, namespace);
      ALTER TABLE all_folders DROP CONSTRAINT folders_path_key,
        ADD CONSTRAINT folders_path_key UNIQUE (path, namespace);
      DROP INDEX sessions_recency_idx, iterations_file_name_idx;
      CREATE INDEX sessions_recency_idx ON all_sessions (namespace, updated_at, key) WHERE id IS NOT NULL;
      CREATE INDEX iterations_file_name_idx ON all_iterations ((source ->> 'fileName'), namespace)
        WHERE source ->> 'fileName' IS NOT NULL;
      CREATE INDEX term_counts_namespace_idx ON all_term_counts (namespace, term, session_key);
      CREATE INDEX search_rows_namespace_idx ON all_search_rows (namespace, session_key, index);
      CREATE INDEX labels_namespace_idx ON all_labels (namespace, name);
      CREATE INDEX actions_namespace_idx ON all_actions (namespace, id);
    `);
    await runner.query(LOOK_UP_WORDS);
  }
}
