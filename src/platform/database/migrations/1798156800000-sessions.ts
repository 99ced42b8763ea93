import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

/** The schema of 0.1.0, less what later versions drop or define anew. */
export class Sessions1798156800000 extends Migration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE library (
        id uuid CONSTRAINT library_pkey PRIMARY KEY,
        is_new boolean NOT NULL
      );
      INSERT INTO library VALUES (gen_random_uuid(), true);

      CREATE TABLE sessions (
        key integer GENERATED ALWAYS AS IDENTITY CONSTRAINT sessions_pkey PRIMARY KEY,
        id text NOT NULL CONSTRAINT sessions_id_key UNIQUE,
        name text NOT NULL,
        iteration_count integer NOT NULL,
        current_index integer,
        created_at timestamptz(3) NOT NULL,
        updated_at timestamptz(3) NOT NULL
      );
      CREATE INDEX sessions_recency_idx ON sessions (updated_at, key);

      CREATE TABLE iterations (
        session_key integer NOT NULL
          CONSTRAINT iterations_session_fkey REFERENCES sessions ON DELETE CASCADE,
        index integer NOT NULL,
        prompt text NOT NULL,
        width integer NOT NULL,
        height integer NOT NULL,
        parameters json NOT NULL,
        timestamp timestamptz(3) NOT NULL,
        parent_index integer,
        source json,
        image_hash text,
        image json,
        erased boolean NOT NULL,
        CONSTRAINT iterations_pkey PRIMARY KEY (session_key, index)
      );
      CREATE INDEX iterations_image_idx ON iterations (image_hash, session_key);

      CREATE TABLE labels (
        session_key integer NOT NULL
          CONSTRAINT labels_session_fkey REFERENCES sessions ON DELETE CASCADE,
        name text NOT NULL,
        iteration_index integer NOT NULL,
        CONSTRAINT labels_pkey PRIMARY KEY (session_key, name)
      );
      CREATE INDEX labels_iteration_idx ON labels (session_key, iteration_index);

      CREATE TABLE receipts (
        session_key integer NOT NULL
          CONSTRAINT receipts_session_fkey REFERENCES sessions ON DELETE CASCADE,
        idempotency_key text NOT NULL,
        request_hash text NOT NULL,
        iteration_index integer NOT NULL,
        session_created boolean NOT NULL,
        CONSTRAINT receipts_pkey PRIMARY KEY (session_key, idempotency_key)
      );

      CREATE TABLE released_images (
        hash text CONSTRAINT released_images_pkey PRIMARY KEY
      );

      -- Unlogged: taking a hold waits for no disk, and a crash of the engine ends them all.
      CREATE UNLOGGED TABLE image_holds (
        id uuid CONSTRAINT image_holds_pkey PRIMARY KEY,
        hashes text[],
        expires_at timestamptz NOT NULL
      );

      CREATE TABLE starter_sessions (
        session_key integer CONSTRAINT starter_sessions_pkey PRIMARY KEY
          CONSTRAINT starter_sessions_session_fkey REFERENCES sessions ON DELETE CASCADE,
        updated_at timestamptz(3) NOT NULL
      );

      CREATE TABLE api_keys (
        id text CONSTRAINT api_keys_pkey PRIMARY KEY,
        name text NOT NULL,
        hash text NOT NULL,
        read_only boolean NOT NULL,
        created_at timestamp(3) with time zone NOT NULL,
        revoked_at timestamp(3) with time zone
      );

      CREATE TABLE words (
        key bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT words_pkey PRIMARY KEY,
        term text COLLATE "C" NOT NULL,
        word text COLLATE "C" NOT NULL,
        keys integer[] NOT NULL
      );
      CREATE INDEX words_term_idx ON words (term);
      CREATE INDEX words_keys_idx ON words USING gin (keys) WITH (gin_pending_list_limit = 64);
    `);
  }
}
