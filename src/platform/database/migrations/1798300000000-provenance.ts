import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * Gives each stored input the iteration that it is. Links are looked up when they are read, so they
 * are right whichever picture arrived first, and after any move, erasure or restore.
 */
const LINK_INPUTS = `
  CREATE FUNCTION link_inputs(own_key int, own_index int, own_hash text, inputs json) RETURNS json
  LANGUAGE plpgsql STABLE SET enable_seqscan = off SET jit = off AS $$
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
        IF NOT EXISTS (SELECT FROM iterations WHERE image_hash = hash) THEN
          how := 'name';
          hash := NULL;
          IF json_typeof(input -> 'image') IS DISTINCT FROM 'object' THEN
            SELECT image_hash INTO hash FROM iterations
            WHERE source ->> 'fileName' = input ->> 'fileName'
              AND image_hash IS DISTINCT FROM own_hash AND image_hash IS NOT NULL LIMIT 1;
            IF EXISTS (SELECT FROM iterations WHERE source ->> 'fileName' = input ->> 'fileName'
                       AND image_hash <> hash AND image_hash IS DISTINCT FROM own_hash) THEN
              hash := NULL;
            END IF;
          END IF;
        END IF;
        -- The OFFSET keeps the planner on the image index while a session has no statistics.
        SELECT session_key, index INTO found_key, found_index
        FROM (SELECT session_key, index, erased FROM iterations WHERE image_hash = hash OFFSET 0) i
        WHERE NOT erased AND (session_key, index) <> (own_key, own_index)
          AND (SELECT id FROM sessions WHERE key = session_key) IS NOT NULL
        ORDER BY session_key <> own_key, session_key, index LIMIT 1;
      END IF;

      linked := linked || json_build_object(
        'role', input -> 'role', 'fileName', input -> 'fileName', 'imageHash', input -> 'imageHash',
        'sessionId', (SELECT id FROM sessions WHERE key = found_key), 'index', found_index,
        'matchedBy', CASE WHEN found_key IS NOT NULL THEN how END, 'image', input -> 'image');
    END LOOP;
    RETURN to_json(linked);
  END $$`;

export class Provenance1798300000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE iterations
        ADD operation text NOT NULL DEFAULT 'generate',
        ADD revised_prompt text,
        ADD inputs json,
        ADD parent_by text NOT NULL DEFAULT 'order',
        ADD rating smallint NOT NULL DEFAULT 0,
        ADD note text,
        ADD given text[];
      CREATE INDEX iterations_file_name_idx ON iterations ((source ->> 'fileName'))
        WHERE source ->> 'fileName' IS NOT NULL;

      ALTER TABLE sessions ADD erased_count integer NOT NULL DEFAULT 0;
      UPDATE sessions SET erased_count = erased.count
      FROM (SELECT session_key, count(*) FROM iterations WHERE erased GROUP BY 1) AS erased
      WHERE key = erased.session_key;

      CREATE TABLE sidecars (
        session_key integer NOT NULL
          CONSTRAINT sidecars_session_fkey REFERENCES sessions ON DELETE CASCADE,
        iteration_index integer NOT NULL,
        name text NOT NULL,
        bytes bytea NOT NULL,
        CONSTRAINT sidecars_pkey PRIMARY KEY (session_key, iteration_index, name)
      );

      CREATE TABLE input_pictures (
        session_key integer NOT NULL
          CONSTRAINT input_pictures_session_fkey REFERENCES sessions ON DELETE CASCADE,
        iteration_index integer NOT NULL,
        hash text NOT NULL,
        CONSTRAINT input_pictures_pkey PRIMARY KEY (session_key, iteration_index, hash)
      );
      CREATE INDEX input_pictures_hash_idx ON input_pictures (hash);

      CREATE VIEW held_images AS
        SELECT image_hash AS hash, session_key, index FROM iterations
        WHERE image_hash IS NOT NULL AND NOT erased
        UNION ALL SELECT hash, session_key, iteration_index FROM input_pictures;
    `);
    await runner.query(LINK_INPUTS);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION link_inputs;
      DROP VIEW held_images;
      DROP TABLE input_pictures, sidecars;
      ALTER TABLE sessions DROP erased_count;
      DROP INDEX iterations_file_name_idx;
      ALTER TABLE iterations DROP operation, DROP revised_prompt, DROP inputs, DROP parent_by,
        DROP rating, DROP note, DROP given;
    `);
  }
}
