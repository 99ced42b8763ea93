import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

export class RerunsAndFolders1798910000000 extends Migration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE runs (
        rerun_id uuid NOT NULL,
        position integer NOT NULL,
        session_key integer NOT NULL CONSTRAINT runs_session_fkey REFERENCES sessions ON DELETE CASCADE,
        session_id text NOT NULL,
        parent_index integer NOT NULL,
        request_hash text NOT NULL,
        connection text,
        job_id text NOT NULL,
        savers text[] NOT NULL,
        warnings text[] NOT NULL,
        status text NOT NULL DEFAULT 'queued',
        error text,
        indices integer[] NOT NULL DEFAULT '{}',
        image_hashes text[] NOT NULL DEFAULT '{}',
        CONSTRAINT runs_pkey PRIMARY KEY (rerun_id, position)
      );
      CREATE INDEX runs_status_idx ON runs (status);

      CREATE TABLE folders (
        id integer GENERATED ALWAYS AS IDENTITY CONSTRAINT folders_pkey PRIMARY KEY,
        path text NOT NULL CONSTRAINT folders_path_key UNIQUE,
        split text,
        session text,
        is_trusted boolean NOT NULL
      );
    `);
  }
}
