import type { MigrationInterface, QueryRunner } from 'typeorm';

export class FacetCounts1798620000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // The facets that are stored stay valid. The seeds' leading digits are indexed in the background.
    await runner.query(`
      CREATE TABLE facet_counts (
        session_key integer NOT NULL
          CONSTRAINT facet_counts_session_fkey REFERENCES sessions ON DELETE CASCADE,
        term text COLLATE "C" NOT NULL,
        count integer NOT NULL,
        CONSTRAINT facet_counts_pkey PRIMARY KEY (session_key, term)
      ) WITH (fillfactor = 80);
      INSERT INTO facet_counts SELECT session_key, term, sum(bit_count(bits)) FROM facets
      WHERE split_part(term, ' ', 1) IN ('model', 'lora', 'sampler') GROUP BY session_key, term;

      INSERT INTO index_rebuilds SELECT 'identifiers', key, 0 FROM sessions;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DELETE FROM index_rebuilds WHERE part = 'identifiers';
      DROP TABLE facet_counts;
      UPDATE index_versions SET version = 0 WHERE part = 'facets';
    `);
  }
}
