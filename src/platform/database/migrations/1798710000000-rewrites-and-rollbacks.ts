import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

export class RewritesAndRollbacks1798710000000 extends Migration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE sessions ADD rolled_back boolean;
      ALTER TABLE iterations ADD content_hash text, ADD file_ratings json;
      CREATE INDEX iterations_content_idx ON iterations (content_hash, session_key)
        WHERE content_hash IS NOT NULL;
      CREATE INDEX iterations_unhashed_idx ON iterations (md5(prompt))
        WHERE content_hash IS NULL AND image_hash IS NOT NULL AND prompt <> '';
    `);
  }
}
