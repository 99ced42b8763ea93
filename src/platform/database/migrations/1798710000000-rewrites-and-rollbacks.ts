import type { MigrationInterface, QueryRunner } from 'typeorm';

export class RewritesAndRollbacks1798710000000 implements MigrationInterface {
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

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE iterations DROP content_hash, DROP file_ratings;
      ALTER TABLE sessions DROP rolled_back;
    `);
  }
}
