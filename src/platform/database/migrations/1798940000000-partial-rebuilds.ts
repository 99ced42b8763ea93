import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

export class PartialRebuilds1798940000000 extends Migration {
  async up(runner: QueryRunner): Promise<void> {
    // A rebuild that was under way starts again.
    await runner.query(`
      UPDATE index_version SET version = 0 WHERE EXISTS (SELECT FROM index_rebuilds);
      DELETE FROM index_rebuilds;
      ALTER TABLE index_rebuilds DROP CONSTRAINT index_rebuilds_pkey, DROP next_index,
        ADD id bigint GENERATED ALWAYS AS IDENTITY, ADD indices integer[] NOT NULL,
        ADD CONSTRAINT index_rebuilds_pkey PRIMARY KEY (session_key, id);
    `);
  }
}
