import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

/** What 0.2.0 added, less what later versions drop or define anew. */
export class Provenance1798300000000 extends Migration {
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
      CREATE INDEX iterations_branch_idx ON iterations (session_key, index, parent_index, erased)
        WHERE erased OR parent_index IS DISTINCT FROM index - 1;

      ALTER TABLE sessions ALTER id DROP NOT NULL, ADD erased_count integer NOT NULL DEFAULT 0,
        ADD is_staged boolean NOT NULL DEFAULT false;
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

      -- The picture is WebP, which compresses no further. It is stored apart from the signature,
      -- so that reading every signature stays cheap.
      CREATE TABLE thumbnails (
        hash text CONSTRAINT thumbnails_pkey PRIMARY KEY,
        serial integer GENERATED ALWAYS AS IDENTITY CONSTRAINT thumbnails_serial_key UNIQUE,
        version smallint NOT NULL,
        signature bytea,
        picture bytea
      );
      ALTER TABLE thumbnails ALTER picture SET STORAGE EXTERNAL;

      CREATE TABLE image_keys (
        hash text CONSTRAINT image_keys_pkey PRIMARY KEY,
        key text NOT NULL
      );

      CREATE TABLE retired_image_keys (
        key text CONSTRAINT retired_image_keys_pkey PRIMARY KEY
      );
    `);
  }
}
