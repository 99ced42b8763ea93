import type { MigrationInterface, QueryRunner } from 'typeorm';

export class RunningServices1798720000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE library ADD store_location text;

      CREATE TABLE running_services (
        id uuid CONSTRAINT running_services_pkey PRIMARY KEY,
        place text NOT NULL,
        token text,
        seen_at timestamptz NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE running_services; ALTER TABLE library DROP store_location');
  }
}
