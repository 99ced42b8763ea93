import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Search1798600000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // The words that are stored stay valid. The facets are built in the background.
    await runner.query(`
      CREATE TABLE facets (
        session_key integer NOT NULL
          CONSTRAINT facets_session_fkey REFERENCES sessions ON DELETE CASCADE,
        block integer NOT NULL,
        lowest_bit integer NOT NULL,
        term text COLLATE "C" NOT NULL,
        bits bit varying NOT NULL,
        CONSTRAINT facets_pkey PRIMARY KEY (session_key, term, block)
      ) WITH (fillfactor = 80);
      CREATE INDEX facets_term_idx ON facets ((term || ''));

      CREATE TABLE search_texts (
        session_key integer NOT NULL
          CONSTRAINT search_texts_session_fkey REFERENCES sessions ON DELETE CASCADE,
        index integer NOT NULL,
        source_index integer,
        text text NOT NULL,
        CONSTRAINT search_texts_pkey PRIMARY KEY (session_key, index)
      );

      CREATE TABLE index_versions (
        part text CONSTRAINT index_versions_pkey PRIMARY KEY,
        version integer NOT NULL
      );
      INSERT INTO index_versions VALUES ('words', 1), ('facets', 1);

      CREATE TABLE index_rebuilds (
        part text NOT NULL,
        session_key integer NOT NULL
          CONSTRAINT index_rebuilds_session_fkey REFERENCES sessions ON DELETE CASCADE,
        next_index integer NOT NULL,
        CONSTRAINT index_rebuilds_pkey PRIMARY KEY (session_key, part)
      );
      INSERT INTO index_rebuilds SELECT 'facets', key, 0 FROM sessions;

      CREATE INDEX iterations_branch_idx ON iterations (session_key, index, parent_index, erased)
        WHERE erased OR parent_index IS DISTINCT FROM index - 1;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX iterations_branch_idx;
      DROP TABLE index_rebuilds, index_versions, search_texts, facets;
    `);
  }
}
