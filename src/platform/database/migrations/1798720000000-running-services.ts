import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

export class RunningServices1798720000000 extends Migration {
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
}
