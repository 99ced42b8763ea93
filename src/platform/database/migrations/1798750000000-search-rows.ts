import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

export class SearchRows1798750000000 extends Migration {
  async up(runner: QueryRunner): Promise<void> {
    // All of this is derived. Version 0 has the new index built in the background. A short pending
    // list keeps lookups quick where nothing vacuums it.
    await runner.query(`
      DROP FUNCTION IF EXISTS look_up_words, open_snapshot_read;
      DROP TABLE IF EXISTS postings, facets, facet_counts, search_texts, index_rebuilds, index_versions;

      CREATE TABLE search_rows (
        session_key integer NOT NULL
          CONSTRAINT search_rows_session_fkey REFERENCES sessions ON DELETE CASCADE,
        index integer NOT NULL,
        timestamp timestamp(3) with time zone NOT NULL,
        seed numeric,
        terms tsvector NOT NULL,
        settings text[] NOT NULL,
        CONSTRAINT search_rows_pkey PRIMARY KEY (session_key, index)
      );
      CREATE INDEX search_rows_terms_idx ON search_rows USING gin (terms, (ARRAY[session_key]))
        WITH (gin_pending_list_limit = 256);
      CREATE INDEX search_rows_timestamp_idx ON search_rows (timestamp);
      CREATE INDEX search_rows_seed_idx ON search_rows (seed);

      CREATE TABLE term_counts (
        session_key integer NOT NULL
          CONSTRAINT term_counts_session_fkey REFERENCES sessions ON DELETE CASCADE,
        term text COLLATE "C" NOT NULL,
        count integer NOT NULL,
        CONSTRAINT term_counts_pkey PRIMARY KEY (session_key, term)
      ) WITH (fillfactor = 80);
      CREATE INDEX term_counts_term_idx ON term_counts (term, session_key);

      CREATE INDEX iterations_heirs_idx ON iterations (session_key, parent_index, index)
        WHERE erased OR operation = 'edit' OR (operation <> 'generate' AND prompt = '');

      CREATE TABLE index_version (version integer NOT NULL);
      INSERT INTO index_version VALUES (0);

      CREATE TABLE index_rebuilds (
        session_key integer CONSTRAINT index_rebuilds_pkey PRIMARY KEY
          CONSTRAINT index_rebuilds_session_fkey REFERENCES sessions ON DELETE CASCADE,
        next_index integer NOT NULL
      );
    `);
  }
}
