import type { MigrationInterface, QueryRunner } from 'typeorm';

export class HiddenSessions1798310000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE sessions ALTER id DROP NOT NULL, ADD is_staged boolean NOT NULL DEFAULT false
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DELETE FROM sessions WHERE id IS NULL;
      ALTER TABLE sessions ALTER id SET NOT NULL, DROP is_staged;
    `);
  }
}
