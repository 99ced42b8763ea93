import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

export class Meaning1798920000000 extends Migration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE word_vectors (
        word_key bigint NOT NULL CONSTRAINT word_vectors_word_fkey REFERENCES words ON DELETE CASCADE,
        model text NOT NULL,
        vector bytea NOT NULL,
        CONSTRAINT word_vectors_pkey PRIMARY KEY (word_key, model)
      );
      CREATE INDEX iterations_judged_idx ON iterations (session_key, index)
        WHERE rating <> 0 OR note IS NOT NULL;
      CREATE INDEX iterations_noted_idx ON iterations (session_key, index) WHERE note IS NOT NULL;
    `);
  }
}
