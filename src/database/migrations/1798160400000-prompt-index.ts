import type { MigrationInterface, QueryRunner } from 'typeorm';

export class PromptIndex1798160400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Free space lets a posting grow in place, which touches no index. A short pending list keeps
    // lookups quick where nothing vacuums it.
    await runner.query(`
      CREATE TABLE postings (
        session_key integer NOT NULL
          CONSTRAINT postings_session_fkey REFERENCES sessions ON DELETE CASCADE,
        block integer NOT NULL,
        lowest_bit integer NOT NULL,
        term text COLLATE "C" NOT NULL,
        bits bit varying NOT NULL,
        CONSTRAINT postings_pkey PRIMARY KEY (term, session_key, block)
      ) WITH (fillfactor = 80);
      CREATE INDEX postings_block_idx ON postings (session_key, block);

      CREATE TABLE words (
        session_key integer NOT NULL
          CONSTRAINT words_session_fkey REFERENCES sessions ON DELETE CASCADE,
        term text COLLATE "C" NOT NULL,
        word text COLLATE "C" NOT NULL,
        keys integer[] NOT NULL,
        CONSTRAINT words_pkey PRIMARY KEY (session_key, term)
      );
      CREATE INDEX words_keys_idx ON words USING gin (keys) WITH (gin_pending_list_limit = 64);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE words, postings');
  }
}
