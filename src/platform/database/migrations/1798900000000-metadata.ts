import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Metadata1798900000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE iterations ADD metadata json;
      ALTER TABLE sessions ADD metadata json;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE iterations DROP metadata; ALTER TABLE sessions DROP metadata');
  }
}
