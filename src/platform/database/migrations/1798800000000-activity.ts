import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

/**
 * Gives each stored input the iteration that it is. Links are looked up when they are read, so they
 * are right whichever picture arrived first, and after any move, erasure or restore.
 */
const LINK_INPUTS = `
  CREATE OR REPLACE FUNCTION link_inputs(own_key int, own_index int, own_hash text, inputs json)
  RETURNS json LANGUAGE plpgsql STABLE SET enable_seqscan = off SET jit = off AS $$
  DECLARE
    input json;
    linked json[] := '{}';
    hash text;
    how text;
    found_key int;
    found_index int;
  BEGIN
    FOR input IN SELECT json_array_elements(inputs) LOOP
      hash := input ->> 'imageHash';
      how := 'given';
      SELECT session_key, index INTO found_key, found_index FROM iterations
      WHERE session_key = own_key AND index = (input ->> 'index')::int AND NOT erased;

      IF found_key IS NULL THEN
        how := 'hash';
        -- A picture that the library has or had is never taken for another of the same name.
        IF NOT EXISTS (SELECT FROM visible_iterations WHERE image_hash = hash) THEN
          how := 'name';
          hash := NULL;
          IF json_typeof(input -> 'image') IS DISTINCT FROM 'object' THEN
            SELECT image_hash INTO hash FROM visible_iterations
            WHERE source ->> 'fileName' = input ->> 'fileName'
              AND image_hash IS DISTINCT FROM own_hash AND image_hash IS NOT NULL LIMIT 1;
            IF EXISTS (SELECT FROM visible_iterations WHERE source ->> 'fileName' = input ->> 'fileName'
                       AND image_hash <> hash AND image_hash IS DISTINCT FROM own_hash) THEN
              hash := NULL;
            END IF;
          END IF;
        END IF;
        -- The OFFSET keeps the planner on the image index while a session has no statistics.
        SELECT session_key, index INTO found_key, found_index
        FROM (SELECT session_key, index, erased FROM visible_iterations WHERE image_hash = hash OFFSET 0) i
        WHERE NOT erased AND (session_key, index) <> (own_key, own_index)
        ORDER BY session_key <> own_key, session_key, index LIMIT 1;
      END IF;

      linked := linked || json_build_object(
        'role', input -> 'role', 'fileName', input -> 'fileName', 'imageHash', input -> 'imageHash',
        'sessionId', (SELECT id FROM sessions WHERE key = found_key), 'index', found_index,
        'matchedBy', CASE WHEN found_key IS NOT NULL THEN how END, 'image', input -> 'image');
    END LOOP;
    RETURN to_json(linked);
  END $$`;

export class Activity1798800000000 extends Migration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE iterations ADD origin text;
      CREATE INDEX iterations_origin_idx ON iterations (origin) WHERE origin IS NOT NULL;

      CREATE TABLE sortings (
        session_key integer NOT NULL
          CONSTRAINT sortings_session_fkey REFERENCES sessions ON DELETE CASCADE,
        at timestamptz NOT NULL,
        folder text NOT NULL,
        name text NOT NULL,
        split text,
        session text,
        CONSTRAINT sortings_pkey PRIMARY KEY (session_key, at)
      );
      CREATE INDEX sortings_name_idx ON sortings (name);

      CREATE SEQUENCE action_steps;
      CREATE TABLE actions (
        id bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT actions_pkey PRIMARY KEY,
        step bigint NOT NULL CONSTRAINT actions_step_key UNIQUE,
        run uuid NOT NULL,
        depth integer NOT NULL,
        is_continued boolean NOT NULL DEFAULT false,
        is_permanent boolean NOT NULL,
        has_lost_changes boolean NOT NULL DEFAULT false,
        at timestamptz(3) NOT NULL DEFAULT clock_timestamp(),
        kind text NOT NULL,
        summary text NOT NULL,
        quote text,
        iteration_count integer NOT NULL,
        first_index integer,
        session_keys integer[] NOT NULL,
        session_ids text[] NOT NULL,
        request uuid NOT NULL,
        connection text
      );
      CREATE INDEX actions_run_idx ON actions (run, is_continued);
      CREATE INDEX actions_sessions_idx ON actions USING gin (session_ids)
        WITH (gin_pending_list_limit = 256);
      CREATE INDEX actions_connection_idx ON actions (connection, id) WHERE connection IS NOT NULL;

      CREATE FUNCTION picture_bytes(image json, inputs json) RETURNS bigint LANGUAGE plpgsql IMMUTABLE AS $$
      DECLARE
        bytes bigint := coalesce((image ->> 'byteLength')::bigint, 0);
      BEGIN
        IF json_typeof(inputs) IS DISTINCT FROM 'array' THEN RETURN bytes; END IF;
        RETURN bytes + (SELECT coalesce(sum((input -> 'image' ->> 'byteLength')::int), 0)
                        FROM json_array_elements(inputs) AS input);
      END $$;

      CREATE TABLE changes (
        step bigint NOT NULL,
        seq bigint GENERATED ALWAYS AS IDENTITY,
        session_key integer NOT NULL,
        index integer,
        table_name text NOT NULL,
        operation text NOT NULL,
        key jsonb NOT NULL,
        touched text[] NOT NULL,
        before json,
        hash text GENERATED ALWAYS AS (coalesce(before -> 'image' ->> 'hash', before ->> 'hash')) STORED,
        removed_bytes bigint GENERATED ALWAYS AS (
          CASE WHEN before ->> 'erased' = 'false' OR coalesce(before ->> 'image', before ->> 'id') IS NOT NULL
          THEN octet_length(before::text) + picture_bytes(before -> 'image', before -> 'inputs') END) STORED,
        CONSTRAINT changes_pkey PRIMARY KEY (step, seq)
      );
      CREATE INDEX changes_subject_idx ON changes (session_key, index, seq);
      CREATE INDEX changes_labels_idx ON changes (session_key, seq) WHERE table_name = 'labels';
      CREATE INDEX changes_hash_idx ON changes (hash) WHERE hash IS NOT NULL;
      CREATE INDEX changes_removed_idx ON changes (session_key, index) WHERE removed_bytes IS NOT NULL;
    `);
    await runner.query(LINK_INPUTS);
  }
}
